ARG BASE=docker.io/library/debian:trixie-slim

FROM $BASE AS system
# A volume's files belong to this number.
RUN useradd --system --uid 999 --user-group batak \
    && install --directory --owner batak --group batak /data
# The client is for `backup` and `restore`. No older one can read the backups that it has written.
RUN apt-get update && apt-get install --yes --no-install-recommends \
    ca-certificates postgresql-client-17 python3-venv \
    && rm -r /var/lib/apt/lists/*

FROM system AS build
COPY . /source
RUN python3 -m venv /opt/batak && /opt/batak/bin/pip install --no-cache-dir /source

FROM system
COPY --from=build /opt/batak /opt/batak
ENV PATH=/opt/batak/bin:$PATH BATAK_DATA_DIR=/data PYTHONUNBUFFERED=1
USER batak
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["batak", "stack", "--host", "0.0.0.0"]
