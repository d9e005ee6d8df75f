#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# A program built for the oldest CPU executes the barrier of the CPU that it finds itself on.
. "$ROOT/tests/lib.sh"
echo '#include <verbshim/barrier.h>
int main(void) { vshim_dma_to_device_barrier(); vshim_dma_from_device_barrier(); }' >barriers.c

# barriers_run EMULATOR CPU: the barriers in the blocks of ours that it executed.
barriers_run()
{
	expect 0 "$1" -cpu "$2" -d in_asm -D trace ./a.out
	sed -n '/^IN: vshim_/,/^$/p' trace |
		grep -oE 'dsb +st|dmb +osh|c7, c10, #[45]|0x00ab' | tr -s ' ' | uniq | paste -sd';'
}

for state in -marm -mthumb; do
	expect 0 arm-linux-gnueabi-gcc -O2 -static $state -I"$ROOT/compat/include" barriers.c \
		"$ROOT/compat/arch/arm.c"
	same "$(barriers_run qemu-arm arm926)" ""
	same "$(barriers_run qemu-arm arm1176)" "c7, c10, #4;c7, c10, #5"
	same "$(barriers_run qemu-arm cortex-a15)" "dsb st;dmb osh"
done

# qemu-sh4 calls every CPU sh4, so the program is told its name. For -O0 and -nostdlib, see
# ci/targets/architectures.ini.
cat >libc.c <<'END'
#include <sys/utsname.h>
int main(void);
int uname(struct utsname *s) { for (int i = 0; (s->machine[i] = MACHINE[i]); i++); return 0; }
int strncmp(const char *a, const char *b, unsigned n) { while (n && *a++ == *b++) n--; return n; }
void _start(void) { main(); __asm__("mov #1, r3; mov #0, r4; trapa #31"); }
END
# It prints synco as a number.
for outcome in sh4: sh4a:0x00ab; do
	expect 0 sh4-linux-gnu-gcc -O0 -static -nostdlib -I"$ROOT/compat/include" barriers.c libc.c \
		"$ROOT/compat/arch/sh.c" -DMACHINE="\"${outcome%:*}\""
	same "$(barriers_run qemu-sh4 sh7785)" "${outcome#*:}"
done
