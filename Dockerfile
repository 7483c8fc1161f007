FROM python:3.11-slim

ENV PYTHONUNBUFFERED=1 PIP_NO_CACHE_DIR=1 OHNO_DATA_DIR=/data
WORKDIR /source
COPY requirements.lock ./
RUN pip install --require-hashes -r requirements.lock
COPY pyproject.toml README.md ./
COPY ohno_service ohno_service
COPY games games
COPY players players
COPY sdk/src sdk/src
# Such as otel,sentry. Their packages are not in the lock.
ARG EXTRAS=""
RUN pip install --no-deps . && if [ -n "$EXTRAS" ]; then pip install ".[$EXTRAS]"; fi
RUN useradd --system --uid 10001 ohno && install -d -o ohno -m 700 /data

USER ohno
WORKDIR /data
EXPOSE 8000
CMD ["ohno", "serve", "--host", "0.0.0.0"]
