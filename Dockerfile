FROM python:3.11-slim-trixie AS build
COPY . /source
RUN python -m venv /opt/batak && /opt/batak/bin/pip install --no-cache-dir /source

FROM python:3.11-slim-trixie
# For `backup` and `restore`. No older client can read the backups that this one has written.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client-17 \
    && rm -r /var/lib/apt/lists/*
RUN useradd --system --user-group batak && install --directory --owner batak --group batak /data
COPY --from=build /opt/batak /opt/batak
ENV PATH=/opt/batak/bin:$PATH BATAK_DATA_DIR=/data PYTHONUNBUFFERED=1
USER batak
WORKDIR /data
EXPOSE 8000
HEALTHCHECK --interval=10s --timeout=15s --start-period=60s \
    CMD ["python", "-c", "import urllib.request as u; u.urlopen('http://127.0.0.1:8000/healthz')"]
CMD ["batak", "stack", "--host", "0.0.0.0"]
