ARG BASE=docker.io/library/debian:bookworm-slim
ARG MICROMAMBA=docker.io/mambaorg/micromamba:2

FROM ${MICROMAMBA} AS micromamba

FROM ${BASE} AS build
COPY --from=micromamba /bin/micromamba /usr/local/bin/
WORKDIR /src
ENV PATH=/src/build/toolchain/bin:$PATH
COPY dev ./
# Behind a private certificate authority, pass its bundle with --secret id=ca,src=FILE.
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export MAMBA_SSL_VERIFY=/run/secrets/ca; fi \
    && ./dev install build
COPY . .
RUN --mount=type=secret,id=ca \
    if [ -s /run/secrets/ca ]; then export NODE_EXTRA_CA_CERTS=/run/secrets/ca; fi \
    && cmake --preset release -DBALLWORLD_TESTS=OFF \
    && cmake --build --preset release --parallel "$(nproc)" \
    && cd build/release && cpack && mkdir /package && mv ballworld_*.deb /package/

FROM ${BASE}
RUN --mount=type=bind,from=build,source=/package,target=/package \
    apt-get update -qq \
    && apt-get install -qq --no-install-recommends /package/*.deb ca-certificates \
    && rm -rf /var/lib/apt/lists/* /var/cache/apt/* \
    && install -d -m 0700 -o 10001 -g 10001 /data
USER 10001:10001
ENV BALLWORLD_LISTEN=0.0.0.0:8080 BALLWORLD_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=10s CMD ["ballworld", "health"]
ENTRYPOINT ["ballworld"]
CMD ["serve"]
