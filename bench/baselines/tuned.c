/* What an expert writes: each move from the bits of its step, lines made in advance, and writes of
   64 KiB. Usage: tuned DISKS */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum { SLOT = 32, CAPACITY = 65536 };
static char lines[64][9][SLOT], out[CAPACITY];

int main(int count, char **words) {
    if (count < 2) return 2;
    int n = atoi(words[1]);
    const char pegs[] = {'A', n & 1 ? 'B' : 'C', n & 1 ? 'C' : 'B'};
    for (int disk = 0; disk < n; disk++)
        for (int pair = 0; pair < 9; pair++)
            snprintf(lines[disk][pair], SLOT, "Move disk %d from %c to %c\n", disk % 99 + 1,
                     pegs[pair / 3], pegs[pair % 3]);

    char *end = out;
    for (uint64_t step = 1; step >> n == 0; step++) {
        int disk = __builtin_ctzll(step);
        uint64_t lowest = step & -step;
        memcpy(end, lines[disk][(step - lowest) % 3 * 3 + (step + lowest) % 3], SLOT);
        end += disk < 9 ? 24 : 25;
        if (end + SLOT > out + CAPACITY) {
            if (write(STDOUT_FILENO, out, end - out) != end - out) return 1;
            end = out;
        }
    }
    return write(STDOUT_FILENO, out, end - out) != end - out;
}
