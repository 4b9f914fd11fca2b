# `docker compose up` in this folder gives a playable server. docs/hosting.md lists the settings.
name: stackrun

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: stackrun
    restart: unless-stopped
    ports:
      - "7450:7450"
    volumes:
      - data:/data
    environment:
      # An empty variable leaves the setting to server.toml.
      STACKRUN_PASSWORD: ${STACKRUN_PASSWORD:-}
      # The name or address at which friends reach this machine, for the invite in the log.
      STACKRUN_PUBLIC_ADDRESS: ${STACKRUN_PUBLIC_ADDRESS:-}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

volumes:
  data:
