// The Tower of Hanoi. Run it with: cc hanoi.c -o hanoi && ./hanoi 3

#include <stdio.h>
#include <stdlib.h>

void hanoi(int disks, char source, char goal, char spare) {
    if (disks == 0) return;
    hanoi(disks - 1, source, spare, goal);
    printf("Move disk %d from %c to %c\n", disks, source, goal);
    hanoi(disks - 1, spare, goal, source);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        fputs("give the number of disks\n", stderr);
        return 2;
    }
    hanoi(atoi(argv[1]), 'A', 'C', 'B');
}
