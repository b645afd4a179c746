/* What a textbook prints: the recursion and printf. Usage: tutorial DISKS */
#include <stdio.h>
#include <stdlib.h>

static void hanoi(int n, char source, char goal, char spare) {
    if (n > 0) {
        hanoi(n - 1, source, spare, goal);
        printf("Move disk %d from %c to %c\n", n, source, goal);
        hanoi(n - 1, spare, goal, source);
    }
}

int main(int count, char **words) {
    if (count < 2) return 2;
    hanoi(atoi(words[1]), 'A', 'C', 'B');
    return 0;
}
