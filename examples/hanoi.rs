// The Tower of Hanoi. Run it with: rustc hanoi.rs && ./hanoi 3

fn hanoi(disks: u32, source: char, goal: char, spare: char) {
    if disks == 0 {
        return;
    }
    hanoi(disks - 1, source, spare, goal);
    println!("Move disk {disks} from {source} to {goal}");
    hanoi(disks - 1, spare, goal, source);
}

fn main() {
    let disks = std::env::args().nth(1).and_then(|text| text.parse().ok());
    hanoi(disks.expect("give the number of disks"), 'A', 'C', 'B');
}
