# Build from the top of the repository: docker build -f deploy/Dockerfile -t scribe .
FROM node:26-bookworm-slim AS node

FROM python:3.14-slim-bookworm AS build
COPY --from=node /usr/local/bin/node /usr/local/bin/node
COPY --from=node /usr/local/lib/node_modules /usr/local/lib/node_modules
RUN ln -s ../lib/node_modules/npm/bin/npm-cli.js /usr/local/bin/npm \
    && pip install --no-cache-dir uv \
    && uv venv /opt/scribe
WORKDIR /src
COPY . .
RUN uv pip install --python /opt/scribe --no-cache --compile-bytecode --constraint requirements.lock .

FROM python:3.14-slim-bookworm
RUN useradd --uid 10001 --user-group --no-create-home --home-dir /data scribe \
    && install --directory --owner scribe --group scribe /data
COPY --from=build /opt/scribe /opt/scribe
ENV PATH=/opt/scribe/bin:$PATH SCRIBE_HOME=/data SCRIBE_CACHE_DIR=/data/cache
USER 10001
VOLUME /data
EXPOSE 8080
HEALTHCHECK --start-period=60s \
    CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/api/health', timeout=5)"]
ENTRYPOINT ["scribe"]
CMD ["serve", "--host", "0.0.0.0"]
