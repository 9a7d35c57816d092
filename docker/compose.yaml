name: ballworld

services:
  ballworld:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: ballworld
    ports:
      - "${BALLWORLD_PORT:-8080}:8080"
    environment:
      # Passed on from the shell where set.
      - BALLWORLD_PUBLIC_URL
      - BALLWORLD_SCENE
      - BALLWORLD_HOST_TOKEN
    volumes:
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    ulimits:
      nofile: 262144
    restart: unless-stopped

volumes:
  data:
