# From the repository's root: docker build -f server/Dockerfile -t parlor .

# Both stages are of one Debian release, so that the program finds the glibc that it was linked against.
FROM rust:1-slim-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --locked --release --package parlor-server && mkdir /data

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/parlor-server /usr/local/bin/
# A new volume takes its owner from this folder.
COPY --from=build --chown=65532:65532 /data /data
ENV PARLOR_HOME=/data PARLOR_TITLE=Parlor
USER 65532:65532
VOLUME /data
EXPOSE 7847
HEALTHCHECK --start-period=30s CMD ["parlor-server", "admin", "health"]
ENTRYPOINT ["parlor-server"]
