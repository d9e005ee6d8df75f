#!/bin/sh
# SPDX-License-Identifier: BSD-2-Clause OR GPL-2.0-only
# The installed completion, by pressing Tab in an interactive bash.
. "$ROOT/tests/lib.sh"
expect 0 cmake --install "$BUILD" --prefix "$work/usr"
mkdir -p here/shard-1
touch here/shard.log 'here/two words.log' here/65.tar

# What is typed, with ^ bound as Tab is, and the line that results.
cat >cases <<'END_OF_CASES'
verbshim mat^|verbshim matrix |
verbshim con^|verbshim conform |
verbshim --v^|verbshim --version |
verbshim matrix --pa^|verbshim matrix --patch |
verbshim matrix --def^|verbshim matrix --define |
verbshim audit --pa^|verbshim audit --pa|
verbshim matrix --variant st^|verbshim matrix --variant stock |
verbshim matrix --target x86_64-musl-s^|verbshim matrix --target x86_64-musl-static |
verbshim run --target=x86_64-musl-s^|verbshim run --target=x86_64-musl-static |
verbshim matrix --require c^|verbshim matrix --require conformed |
verbshim run --nic mlx5^|verbshim run --nic mlx5 |
verbshim run --fault par^|verbshim run --fault partition:|
verbshim run --fault=mod^|verbshim run --fault=modify-qp:|
verbshim matrix --nic=rx^|verbshim matrix --nic=rxe |
verbshim run --set li^i^|verbshim run --set link_layer=infiniband |
verbshim conform --set=li^e^|verbshim conform --set=link_layer=ethernet |
verbshim matrix --variant=^b^|verbshim matrix --variant=both |
verbshim setup --vm x86_64-musl-s^|verbshim setup --vm x86_64-musl-static |
verbshim cc x86_64-musl-s^|verbshim cc x86_64-musl-static |
verbshim vm --source 33^|verbshim vm --source 33.2 |
verbshim source 65.t^|verbshim source 65.tar |
verbshim compare 56^|verbshim compare 56.1 |
verbshim matrix --source 56^|verbshim matrix --source 56.1 |
verbshim explain --json tw^|verbshim explain --json two\ words.log |
verbshim matrix --patch=shard.^|verbshim matrix --patch=shard.log |
verbshim run --pcap shard.^|verbshim run --pcap shard.log |
verbshim matrix --out sh^|verbshim matrix --out shard-1/|
verbshim merge sh^|verbshim merge shard-1/|
verbshim matrix --jobs sh^|verbshim matrix --jobs sh|
verbshim run -- verbshim-doc^|verbshim run -- verbshim-doctor |
verbshim run -- ./tw^|verbshim run -- ./two\ words.log |
verbshim run -- cat --tra^|verbshim run -- cat --tra|
verbshim cc x86_64-glibc -- tw^|verbshim cc x86_64-glibc -- two\ words.log |
verbshim nonsense --^|verbshim nonsense --|
END_OF_CASES

# The key @ notes the line and clears it, so that none is run.
cat >rc <<'END_OF_RC'
. ../usr/share/bash-completion/completions/verbshim
note() { printf '%s\n' "$READLINE_LINE" >>../lines; READLINE_LINE=; }
bind -x '"@": note'
bind '"^": complete'
END_OF_RC
{ cut -d'|' -f1 cases | tr '\n' @ && echo exit; } >keys
expect 0 timeout 300 env -C here TERM=dumb HOME="$work" INPUTRC=/dev/null \
	script -qec 'bash --noprofile --rcfile ../rc -i' /dev/null <keys
lacks out 'bash: '
cut -d'|' -f2 cases | diff - lines || fail "those lines differ"
