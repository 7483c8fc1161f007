# `docker compose up --build` serves on http://127.0.0.1:8000. Put further settings in a .env file.
# There, a value with a $ in it needs 'single quotes'.

x-ohno: &ohno
  build:
    context: .
    args:
      EXTRAS: ${OHNO_EXTRAS:-}
  restart: unless-stopped
  stop_grace_period: 30s
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: ${DATABASE_URL:-postgres://ohno@postgres:5432/ohno}
    REDIS_URL: ${REDIS_URL:-redis://redis:6379/0}
  volumes:
    - data:/data # The generated secret key, which web and worker share.
  networks: [default, stores]
  depends_on:
    postgres: { condition: service_healthy }
    redis: { condition: service_healthy }

services:
  web:
    <<: *ohno
    command: ["ohno", "serve", "--host", "0.0.0.0", "--port", "8000", "--no-background"]
    ports:
      - "127.0.0.1:8000:8000"
    healthcheck:
      test: ["CMD", "python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s
      start_period: 60s

  worker:
    <<: *ohno
    command: ["ohno", "worker"]
    healthcheck:
      test: ["CMD", "ohno", "worker", "--check"]
      interval: 60s
      start_period: 60s

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: ohno
      POSTGRES_DB: ohno
      # There is no password to leak or to forget to change: only the `stores` network reaches this server.
      POSTGRES_HOST_AUTH_METHOD: trust
    volumes:
      - postgres:/var/lib/postgresql/data
    networks: [stores]
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--port", "5432", "--username", "ohno"]
      interval: 5s
      start_period: 30s

  redis:
    image: redis:7
    restart: unless-stopped
    command: ["redis-server", "--save", ""] # It holds only hints, so nothing needs to be kept.
    networks: [stores]
    healthcheck:
      test: ["CMD", "redis-cli", "-p", "6379", "ping"]
      interval: 5s

networks:
  stores:
    internal: true

volumes:
  data:
  postgres:
