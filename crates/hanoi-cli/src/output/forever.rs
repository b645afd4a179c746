//! Memory that is never changed or freed, so that a pipe may point at it for as long as it likes.

#[derive(Default)]
pub struct Forever {
    free: &'static mut [u8],
}

impl Forever {
    pub fn keep(&mut self, bytes: &[u8]) -> &'static [u8] {
        if self.free.len() < bytes.len() {
            self.free = reserve(bytes.len());
        }
        let kept = self.free.split_off_mut(..bytes.len()).expect("reserved above");
        kept.copy_from_slice(bytes);
        kept
    }
}

/// Both ends of a pipe count references to each page that passes, and one huge page costs them far
/// less than many small ones. It takes time to clear, so a short output does without.
#[cfg(target_os = "linux")]
fn reserve(length: usize) -> &'static mut [u8] {
    const HUGE_PAGE: usize = 2 << 20;
    let map =
        (32 << 10..=HUGE_PAGE).contains(&length).then(|| memmap2::MmapMut::map_anon(2 * HUGE_PAGE));
    let Some(Ok(map)) = map else { return vec![0; length].leak() };
    let _ = map.advise(memmap2::Advice::HugePage);
    let start = map.as_ptr().align_offset(HUGE_PAGE);
    &mut Box::leak(Box::new(map))[start..start + HUGE_PAGE]
}

#[cfg(not(target_os = "linux"))]
fn reserve(length: usize) -> &'static mut [u8] {
    vec![0; length].leak()
}
