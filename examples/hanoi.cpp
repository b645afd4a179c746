// The Tower of Hanoi. Run it with: c++ hanoi.cpp -o hanoi && ./hanoi 3

#include <iostream>
#include <string>

void hanoi(int disks, char source, char goal, char spare) {
    if (disks == 0) return;
    hanoi(disks - 1, source, spare, goal);
    std::cout << "Move disk " << disks << " from " << source << " to " << goal << '\n';
    hanoi(disks - 1, spare, goal, source);
}

int main(int argc, char **argv) {
    if (argc != 2) {
        std::cerr << "give the number of disks\n";
        return 2;
    }
    hanoi(std::stoi(argv[1]), 'A', 'C', 'B');
}
