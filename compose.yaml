# A team's server: see docs/deployment.md. Untested: no container engine runs where this project is built.
x-app: &app
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://ontology:${POSTGRES_PASSWORD:?Set it in .env, to letters and digits}@postgres/ontology
    REDIS_URL: redis://redis:6379/0
    ONTOLOGY_BUILDER_URL: ${ONTOLOGY_BUILDER_URL:-}
    ONTOLOGY_BUILDER_CONTACT: ${ONTOLOGY_BUILDER_CONTACT:-}
  depends_on:
    postgres:
      condition: service_healthy
    redis:
      condition: service_started

services:
  web:
    <<: *app
    ports:
      - 127.0.0.1:8000:8000
    volumes:
      - web:/data
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/health/', timeout=10)"]

  worker:
    <<: *app
    command: [worker]

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: ontology
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, ontology]
      interval: 5s

  # It only wakes workers, so it keeps nothing.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  postgres:
  web:
