FROM python:3.11-slim AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/errante \
    && /opt/errante/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home errante \
    && install --directory --owner errante --mode 700 /data
COPY --from=build /opt/errante /opt/errante
COPY deploy/healthcheck.py /opt/errante/healthcheck.py
# The embedded store lives in /data. ERRANTE_REDIS takes its place.
ENV PATH=/opt/errante/bin:$PATH \
    PYTHONUNBUFFERED=1 \
    ERRANTE_DATA=/data \
    ERRANTE_PORT=8750
USER errante
VOLUME /data
EXPOSE 8750
HEALTHCHECK --interval=10s --timeout=5s --start-period=15s \
    CMD ["python", "/opt/errante/healthcheck.py"]
CMD ["errante", "serve", "--host", "0.0.0.0"]
