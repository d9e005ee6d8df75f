# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# Two containers on one software device. NOT RUN under Docker or Podman: only its commands and
# addresses are tested, in namespaces. IMAGE must have verbshim and rdmacm-utils.
#
#   IMAGE=my-image docker compose up

services:
  server:
    image: ${IMAGE:?name an image that has verbshim and rdmacm-utils}
    command: [verbshim, run, --fabric, /run/fabric, --require-traffic, --, rping, -s, -C, "3", -V]
    volumes: ["fabric:/run/fabric"]
    networks:
      rdma: {ipv4_address: 192.0.2.11}

  client:
    image: ${IMAGE:?name an image that has verbshim and rdmacm-utils}
    command: [verbshim, run, --fabric, /run/fabric, --require-traffic, --, rping, -c, -a, 192.0.2.11, -C, "3", -V, -v]
    volumes: ["fabric:/run/fabric"]
    networks:
      rdma: {ipv4_address: 192.0.2.12}
    depends_on: [server]
    restart: on-failure:5 # the server may not be listening yet

volumes:
  fabric:

networks:
  rdma:
    ipam:
      config:
        - subnet: 192.0.2.0/24
