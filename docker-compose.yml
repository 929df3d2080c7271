# One server and its Redis:      docker compose up
# Two nodes behind a proxy:      docker compose --profile cluster up proxy
# Open a table:                  docker compose exec server errante new SCENARIO
#
# The ports are published on loopback. To let others in, set ERRANTE_BIND=0.0.0.0, and
# ERRANTE_PUBLIC_URL to the address at which they reach this machine.
name: errante

x-environment: &environment
  ERRANTE_REDIS: redis://redis:6379
  ERRANTE_HOST_KEY:
  ERRANTE_WORKERS:

x-node: &node
  build: .
  restart: unless-stopped
  init: true
  read_only: true
  tmpfs: [/tmp]
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  depends_on:
    redis:
      condition: service_healthy

x-cluster-node: &cluster-node
  <<: *node
  profiles: [cluster]
  environment:
    <<: *environment
    ERRANTE_PUBLIC_URL: ${ERRANTE_PUBLIC_URL:-http://localhost:${ERRANTE_PROXY_PORT:-8080}}

services:
  server:
    <<: *node
    environment:
      <<: *environment
      ERRANTE_PUBLIC_URL: ${ERRANTE_PUBLIC_URL:-http://localhost:${ERRANTE_PORT:-8750}}
    ports:
      - "${ERRANTE_BIND:-127.0.0.1}:${ERRANTE_PORT:-8750}:8750"

  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: redis-server --appendonly yes --appendfsync always --maxmemory-policy noeviction
    volumes:
      - redis-data:/data
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 2s
      timeout: 2s
      start_period: 2m

  node-a: *cluster-node
  node-b: *cluster-node

  proxy:
    image: nginx:stable-alpine
    profiles: [cluster]
    restart: unless-stopped
    volumes:
      - ./deploy/cluster.nginx.conf:/etc/nginx/conf.d/default.conf:ro
    ports:
      - "${ERRANTE_BIND:-127.0.0.1}:${ERRANTE_PROXY_PORT:-8080}:8080"
    depends_on:
      # nginx looks the nodes up when it starts, so it follows when Compose replaces one.
      node-a: {condition: service_healthy, restart: true}
      node-b: {condition: service_healthy, restart: true}

volumes:
  redis-data:
