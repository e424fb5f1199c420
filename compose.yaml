# The whole site on one machine. docs/running/installing.md says what goes in .env.
name: batak

services:
  site:
    build: .
    init: true
    restart: unless-stopped
    env_file: .env
    environment:
      ALLOWED_HOSTS: ${BATAK_DOMAIN:?Set BATAK_DOMAIN in .env}
      SECRET_KEY: ${SECRET_KEY:?Set SECRET_KEY in .env}
      DATABASE_URL: postgres://batak:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/batak
      REDIS_URL: redis://redis:6379/0
      BATAK_HTTPS: "on"
      BATAK_PROXIES: 172.29.80.2
    volumes:
      - site:/data
    ulimits:
      nofile: 65536 # one for each socket
    depends_on:
      postgres: { condition: service_healthy }
      redis: { condition: service_healthy }

  postgres:
    image: postgres:15 # Another major version cannot open the volume; it takes a restore.
    restart: unless-stopped
    environment:
      POSTGRES_USER: batak
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, batak]
      interval: 5s
      retries: 12

  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""] # It holds nothing that must survive.
    healthcheck:
      test: [CMD, redis-cli, ping]
      interval: 5s

  proxy:
    image: caddy:2
    restart: unless-stopped
    environment:
      BATAK_DOMAIN: ${BATAK_DOMAIN}
    ports: ["80:80", "443:443"]
    volumes:
      - ./deploy/Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    networks:
      default: { ipv4_address: 172.29.80.2 }

networks:
  default:
    # Without it, Docker would relay every IPv6 visitor from one address, with one rate limit.
    enable_ipv6: true
    ipam:
      config:
        # The proxy's address lies outside the range that Docker hands out.
        - { subnet: 172.29.80.0/24, ip_range: 172.29.80.128/25, gateway: 172.29.80.1 }
        - { subnet: "fd62:6174:616b::/64" }

volumes:
  site:
  postgres:
  certificates:
