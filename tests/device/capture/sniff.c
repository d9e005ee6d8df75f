// SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
/* sniff INTERFACE FILE COMMAND...: in the guest, writes what crosses that interface while the command runs. */
#include <arpa/inet.h>
#include <err.h>
#include <linux/if_ether.h>
#include <linux/if_packet.h>
#include <net/if.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/wait.h>
#include <unistd.h>

int main(int argc, char **argv)
{
	static const struct {
		uint32_t magic;
		uint16_t major, minor;
		uint32_t unused[2], snap_length, link;
	} header = { 0xa1b2c3d4, 2, 4, { 0 }, 65536, 1 };
	static uint8_t frame[65536];
	struct sockaddr_ll where = { .sll_family = AF_PACKET, .sll_protocol = htons(ETH_P_ALL) };
	int tap = socket(AF_PACKET, SOCK_RAW | SOCK_CLOEXEC, 0), room = 32 << 20, status = 1;
	FILE *file = argc > 3 ? fopen(argv[2], "we") : NULL;
	ssize_t size;

	if (!file || !(where.sll_ifindex = (int)if_nametoindex(argv[1])) ||
	    setsockopt(tap, SOL_SOCKET, SO_RCVBUFFORCE, &room, sizeof(room)) ||
	    bind(tap, (struct sockaddr *)&where, sizeof(where)))
		err(2, "can't capture");
	if (!fork()) {
		execvp(argv[3], argv + 3);
		err(127, "%s", argv[3]);
	}
	wait(&status);
	fwrite(&header, sizeof(header), 1, file);
	while ((size = recv(tap, frame, sizeof(frame), MSG_DONTWAIT)) > 0) {
		fwrite((uint32_t[]){ 0, 0, (uint32_t)size, (uint32_t)size }, 16, 1, file);
		fwrite(frame, (size_t)size, 1, file);
	}
	return fclose(file) || status;
}
