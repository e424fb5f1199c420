FROM python:3.11-slim AS build
COPY . /source
RUN python -m venv /opt/batak && /opt/batak/bin/pip install --no-cache-dir /source

FROM python:3.11-slim
# For `backup` and `restore`.
RUN apt-get update && apt-get install --yes --no-install-recommends postgresql-client \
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
