FROM python:3.15-slim AS build
RUN python -m venv /opt/flockwatch
WORKDIR /src
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY shared shared
COPY services services
RUN /opt/flockwatch/bin/pip install --no-cache-dir --constraint constraints.txt .

FROM python:3.15-slim
COPY --from=build /opt/flockwatch /opt/flockwatch
RUN useradd --uid 10001 --create-home flockwatch \
    && install -d -o flockwatch /var/cache/flockwatch
# Compiled kernels need a folder that this user can write.
ENV PATH=/opt/flockwatch/bin:$PATH NUMBA_CACHE_DIR=/var/cache/flockwatch PYTHONUNBUFFERED=1
USER 10001
WORKDIR /home/flockwatch
EXPOSE 8000
ENTRYPOINT ["flockwatch"]
