# Wearly at the full size, on one machine. docs/running/self-hosting.md says how to start it.
name: wearly

x-wearly: &wearly
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  init: true
  restart: unless-stopped
  env_file: .env
  environment:
    DATABASE_URL: postgres://wearly:${POSTGRES_PASSWORD:?Set it in deploy/.env}@postgres/wearly
    CELERY_BROKER_URL: redis://valkey:6379/0
    WEARLY_S3_BUCKET: wearly
    WEARLY_S3_ENDPOINT_URL: http://s3:8333
    WEARLY_S3_ACCESS_KEY: wearly
    WEARLY_SECRET_KEY: ${WEARLY_SECRET_KEY:?Set it in deploy/.env}
    WEARLY_WEB_WORKERS: ${WEARLY_WEB_WORKERS:-2}
    WEARLY_LOG_FORMAT: ${WEARLY_LOG_FORMAT:-json}
    WEARLY_LOG_LEVEL: ${WEARLY_LOG_LEVEL:-info}
  # Static files, models and the schedule. Nothing in it needs a backup.
  volumes:
    - data:/data
  depends_on:
    prepare:
      condition: service_completed_successfully

services:
  prepare:
    <<: *wearly
    command: wearly prepare
    restart: "no"
    depends_on:
      postgres:
        condition: service_healthy
      valkey:
        condition: service_started
      s3:
        condition: service_started

  web:
    <<: *wearly
    command: wearly run web --host 0.0.0.0 --port 8000
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')
      start_period: 30s

  # Give it a replica for each spare core: docker compose up -d --scale photos=4
  photos:
    <<: *wearly
    command: wearly run photos

  jobs:
    <<: *wearly
    command: wearly run jobs

  beat:
    <<: *wearly
    command: wearly run beat

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: wearly
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set it in deploy/.env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host=127.0.0.1 --username=wearly
      interval: 5s
      retries: 12

  # A message only nudges a worker, so the broker keeps nothing.
  valkey:
    image: valkey/valkey:9
    restart: unless-stopped
    command: valkey-server --save "" --protected-mode no

  # Only its S3 door, which asks for the key, is open to the other containers.
  s3:
    image: chrislusf/seaweedfs:4.18
    restart: unless-stopped
    command: >-
      server -s3 -dir=/data -ip=127.0.0.1 -ip.bind=127.0.0.1 -s3.ip.bind=0.0.0.0
      -s3.port.iceberg=0 -master.telemetry=false -master.volumeSizeLimitMB=1024 -volume.max=0
    environment:
      AWS_ACCESS_KEY_ID: wearly
      AWS_SECRET_ACCESS_KEY: ${WEARLY_S3_SECRET_KEY:?Set it in deploy/.env}
    volumes:
      - pictures:/data

volumes:
  data:
  pictures:
  postgres:
