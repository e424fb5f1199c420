#!/bin/sh
# Builds the Dockerfile as localhost/batak, over a base from debootstrap, so it needs no registry.
set -eu
cd "$(dirname "$0")/../.."
base=localhost/batak-base

if ! buildah inspect --type image $base >/dev/null 2>&1; then
  disk=$(mktemp --directory)
  trap 'rm -r --one-file-system "$disk"' EXIT
  chmod 755 "$disk"
  unshare --mount debootstrap --variant=minbase trixie "$disk" >/dev/null
  # The image's pip trusts the authorities that this machine does.
  cp --recursive --parents /usr/local/share/ca-certificates "$disk"
  container=$(buildah from scratch)
  buildah add "$container" "$disk" /
  buildah config --env PATH=/usr/sbin:/usr/bin "$container"
  buildah commit --rm "$container" $base
fi
# A chroot asks nothing of the machine's control groups.
buildah build --isolation chroot --format docker --pull-never \
  --build-arg BASE=$base --tag localhost/batak .
