# Put POSTGRES_PASSWORD in deploy/.env, then: docker compose -f deploy/compose.yaml up
name: scribe

services:
  scribe:
    build: { context: .., dockerfile: deploy/Dockerfile }
    environment:
      SCRIBE_DATABASE_URL: postgresql://scribe@database/scribe
      PGPASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    ports: ["127.0.0.1:8080:8080"]
    volumes: ["data:/data"]
    depends_on:
      database: { condition: service_healthy }
    restart: unless-stopped

  database:
    image: pgvector/pgvector:pg18
    command: postgres -c jit=off -c random_page_cost=1.1 -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: scribe
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?choose a password for the database}
    volumes: ["database:/var/lib/postgresql"]
    shm_size: 256mb
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "scribe"]
      interval: 5s
      retries: 20
    restart: unless-stopped

volumes:
  data:
  database:
