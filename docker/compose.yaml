# `docker compose up` in this folder gives a playable server. docs/hosting.md lists the settings.
# For a real certificate: STACKRUN_DOMAIN=game.example.org docker compose --profile caddy up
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
    networks:
      default:
      proxy:
        ipv4_address: 10.74.50.2
    environment:
      # An empty variable leaves the setting to server.toml.
      STACKRUN_PASSWORD: ${STACKRUN_PASSWORD:-}
      # The name or address at which friends reach this machine, for the links in the log.
      STACKRUN_PUBLIC_ADDRESS: ${STACKRUN_PUBLIC_ADDRESS:-${STACKRUN_DOMAIN:-}}
      STACKRUN_WEB_ADDRESS: ${STACKRUN_DOMAIN:+https://${STACKRUN_DOMAIN}}
      STACKRUN_PROXY_FROM: ${STACKRUN_DOMAIN:+10.74.50.3}
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

  caddy:
    profiles: [caddy]
    image: docker.io/library/caddy:2.11
    restart: unless-stopped
    depends_on: [server]
    # Compose's own check of a variable would stop those who do not use this profile, too.
    command:
      - sh
      - -c
      - ': "$${STACKRUN_DOMAIN:?must be the domain name of this machine}"; exec caddy run --config /etc/caddy/Caddyfile'
    ports:
      - "80:80"
      - "443:443"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data
    tmpfs: [/config]
    networks:
      default:
      proxy:
        ipv4_address: 10.74.50.3
    environment:
      STACKRUN_DOMAIN: ${STACKRUN_DOMAIN:-}
      STACKRUN_UPSTREAM: 10.74.50.2:7450
    read_only: true
    cap_drop: [ALL]
    cap_add: [NET_BIND_SERVICE]
    security_opt: ["no-new-privileges:true"]
    logging:
      driver: local

networks:
  # Its addresses are fixed, so that the server can believe Caddy's alone.
  proxy:
    internal: true
    ipam:
      config:
        - subnet: 10.74.50.0/29

volumes:
  data:
  caddy:
