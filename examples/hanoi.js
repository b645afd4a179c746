// The Tower of Hanoi. Run it with: node hanoi.js 3

function hanoi(disks, source, goal, spare) {
  if (disks === 0) return;
  hanoi(disks - 1, source, spare, goal);
  console.log(`Move disk ${disks} from ${source} to ${goal}`);
  hanoi(disks - 1, spare, goal, source);
}

hanoi(Number(process.argv[2]), "A", "C", "B");
