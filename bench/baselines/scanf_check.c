/* What a judge runs: scanf for one wording, and a bit set for each peg.
   Usage: scanf_check DISKS [numbered] < MOVES */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>

int main(int count, char **words) {
    if (count < 2) return 2;
    const char *line = "%*d. Move disk %d from %c to %c" + (count > 2 ? 0 : 4);
    const uint64_t all = ~(~0ull << atoi(words[1]));
    uint64_t on[3] = {all};
    int disk;
    char source, goal;
    while (scanf(line, &disk, &source, &goal) == 3) {
        unsigned from = source - 'A', to = goal - 'A';
        if (from >= 3 || to >= 3 || disk <= 0 || disk >= 64) return 1;
        uint64_t bit = 1ull << (disk - 1), smaller = bit - 1;
        if (!(on[from] & bit) || (on[from] | on[to]) & smaller) return 1;
        on[from] -= bit;
        on[to] += bit;
    }
    return on[2] == all ? 0 : 1;
}
