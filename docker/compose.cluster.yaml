name: ballworld-cluster

x-confined: &confined
  read_only: true
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  ulimits:
    nofile: 262144
  restart: unless-stopped

x-ballworld: &ballworld
  <<: *confined
  build:
    context: ..
    dockerfile: docker/Dockerfile
  depends_on: [nats]

services:
  authority:
    <<: *ballworld
    environment:
      - BALLWORLD_NATS=nats://nats:4222
      # Passed on from the shell where set.
      - BALLWORLD_PUBLIC_URL
      - BALLWORLD_SCENE
      - BALLWORLD_HOST_TOKEN
    volumes:
      - data:/data
    networks: [feed]

  # Tokens cross NATS, so it has no published port and shares no network with nginx.
  nats:
    <<: *confined
    image: docker.io/library/nats:2.10
    user: "65534:65534"
    networks: [feed]

  edge:
    <<: *ballworld
    command: [edge]
    environment:
      - BALLWORLD_NATS=nats://nats:4222
      # Edges have no published port, so only nginx reaches them from these addresses.
      - BALLWORLD_TRUST_PROXY=10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
      - BALLWORLD_PUBLIC_URL
    deploy:
      replicas: ${BALLWORLD_EDGES:-2}
    networks: [feed, front]

  nginx:
    <<: *confined
    image: docker.io/library/nginx:stable-alpine
    user: "65534:65534"
    entrypoint: [nginx, -e, stderr, -g, "daemon off;"]
    ports:
      - "${BALLWORLD_PORT:-8080}:8080"
    volumes:
      - ./cluster.nginx.conf:/etc/nginx/nginx.conf:ro
    tmpfs: [/tmp]
    depends_on: [edge]
    networks: [front]

networks:
  feed:
    internal: true
  front:

volumes:
  data:
