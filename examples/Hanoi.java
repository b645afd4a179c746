// The Tower of Hanoi. Run it with: java Hanoi.java 3

public class Hanoi {

    static void hanoi(int disks, char source, char goal, char spare) {
        if (disks == 0) return;
        hanoi(disks - 1, source, spare, goal);
        System.out.printf("Move disk %d from %c to %c%n", disks, source, goal);
        hanoi(disks - 1, spare, goal, source);
    }

    public static void main(String[] args) {
        hanoi(Integer.parseInt(args[0]), 'A', 'C', 'B');
    }
}
