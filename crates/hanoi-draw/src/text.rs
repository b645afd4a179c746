//! The towers as lines of text. Colours are ANSI codes, which the caller may strip.

use anstyle::{RgbColor, Style};
use hanoi_lab::{Disk, Pegs, Position};
use unicode_width::UnicodeWidthStr;

use crate::{Scene, palette};

/// The towers as a drawing, or as a [`listing`] where that would not fit in `columns` and `rows`.
pub fn towers(position: &Position, pegs: &Pegs, columns: usize, rows: usize) -> String {
    let widest_name = pegs.names().iter().map(|name| name.width()).max().unwrap_or(0);
    let lane = (Scene::lane_cells(position.disks()) as usize).max(widest_name + 2) | 1;
    if lane * pegs.count() > columns || position.disks() as usize + 3 > rows {
        return listing(position, pegs);
    }
    let scene = Scene::still(position);
    let mut lines: Vec<_> =
        (0..=position.disks()).rev().map(|height| row(&scene, height, lane)).collect();
    lines.push("─".repeat(lane * pegs.count()));
    lines.push(pegs.names().iter().map(|name| centre(name, name.width(), lane)).collect());
    lines.iter().flat_map(|line| [line.trim_end(), "\n"]).collect()
}

/// One line for each peg, from bottom to top, with long runs of disks shortened: `A: 64..3 1`.
pub fn listing(position: &Position, pegs: &Pegs) -> String {
    let run = |run: &[Disk]| match run {
        [bottom, _, _, .., top] => format!("{bottom}..{top}"),
        short => short.iter().map(Disk::to_string).collect::<Vec<_>>().join(" "),
    };
    let line = |(name, stack): (&String, Vec<Disk>)| {
        let runs: Vec<_> = stack.chunk_by(|lower, upper| *lower == upper + 1).map(run).collect();
        format!("{name}: {}\n", if runs.is_empty() { "-".into() } else { runs.join(" ") })
    };
    pegs.names().iter().zip(position.stacks()).map(line).collect()
}

fn row(scene: &Scene, height: Disk, lane: usize) -> String {
    let cell = |peg: usize| {
        let here =
            scene.disks.iter().find(|shape| shape.x as usize == peg && shape.y as Disk == height);
        here.map_or_else(|| centre("│", 1, lane), |shape| disk(shape.disk, lane))
    };
    (0..scene.peg_count).map(cell).collect()
}

fn disk(disk: Disk, lane: usize) -> String {
    let [red, green, blue] = palette::disk_colour(disk);
    let [ink, ..] = palette::label_colour(disk);
    let colour = RgbColor(red, green, blue);
    let (body, label) =
        (Style::new().fg_color(Some(colour.into())), RgbColor(ink, ink, ink).on(colour));
    let (number, width) = (disk.to_string(), 2 * disk as usize + 1);
    let left = "█".repeat((width - number.len()) / 2);
    let right = "█".repeat((width - number.len()).div_ceil(2));
    centre(&format!("{body}{left}{label}{number}{label:#}{body}{right}{body:#}"), width, lane)
}

fn centre(text: &str, width: usize, lane: usize) -> String {
    let space = lane - width;
    format!("{}{text}{}", " ".repeat(space / 2), " ".repeat(space.div_ceil(2)))
}
