# HTTPS, a password for Postgres, and key files as secrets. From the project's folder:
#   docker compose -f docker-compose.yml -f deploy/compose.https.yml up --build --detach
# Set OHNO_PUBLIC_URL, EMAIL_URL and POSTGRES_PASSWORD in .env.
# A key file that is named there, by its path on this machine, is mounted. User 10001 must be able to read it.

x-ohno: &ohno
  environment:
    OHNO_TRUSTED_PROXIES: "1"
    PGPASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
    OHNO_FCM_CREDENTIALS_FILE: ${OHNO_FCM_CREDENTIALS_FILE:+/run/secrets/fcm}
    OHNO_APNS_KEY_FILE: ${OHNO_APNS_KEY_FILE:+/run/secrets/apns}
    OHNO_APNS_DEVELOPMENT_KEY_FILE: ${OHNO_APNS_DEVELOPMENT_KEY_FILE:+/run/secrets/apns_development}
    OHNO_APPLE_KEY_FILE: ${OHNO_APPLE_KEY_FILE:+/run/secrets/apple}
  secrets: [fcm, apns, apns_development, apple]

services:
  web: *ohno
  worker: *ohno

  postgres:
    environment:
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in .env}
      POSTGRES_HOST_AUTH_METHOD: scram-sha-256

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      OHNO_PUBLIC_URL: ${OHNO_PUBLIC_URL:?Set it in .env, as in https://play.example.com}
      OHNO_UPSTREAMS: web:8000
    ports: ["80:80", "443:443", "443:443/udp"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - caddy:/data # The certificates.
    depends_on: [web]

networks:
  default:
    # Without it, every player on IPv6 has the gateway's address, and they share one rate limit. It needs Docker 27.
    enable_ipv6: ${OHNO_IPV6:-true}

secrets:
  fcm:
    file: ${OHNO_FCM_CREDENTIALS_FILE:-/dev/null}
  apns:
    file: ${OHNO_APNS_KEY_FILE:-/dev/null}
  apns_development:
    file: ${OHNO_APNS_DEVELOPMENT_KEY_FILE:-/dev/null}
  apple:
    file: ${OHNO_APPLE_KEY_FILE:-/dev/null}

volumes:
  caddy:
