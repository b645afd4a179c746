//! Cuts a stream of bytes into lines, and a very long line into pieces.

use std::io::{self, Read};

use super::tape::Tape;
use super::{Answer, Claim, Place, Run, Stop};

/// The most of one line that is looked at together.
pub const PIECE_BYTES: usize = 16 << 10;
const BUFFER_BYTES: usize = 128 << 10;
/// Text is refused once it has gone on this long without a move.
const MAX_BYTES_WITHOUT_MOVE: u64 = 8 << 20;

pub trait LineReader {
    type Follower;

    /// Takes a whole line, without its line end. Gives its move if the line was nothing else, and
    /// will be the same whenever it comes again in this epoch.
    fn line(&mut self, text: &[u8], place: Place) -> Option<Claim>;

    /// A number for the state in which lines keep their meaning, or `None` in the middle of a move.
    fn epoch(&self) -> Option<u64>;

    /// Takes lines that [`Self::line`] has given the moves of in this epoch.
    fn run(&mut self, run: Run);

    /// Takes the start of an overlong line, and says how many bytes of it are dealt with.
    fn piece(&mut self, text: &[u8], place: Place) -> usize;

    /// The offset of the last move.
    fn last_move(&self) -> u64;

    fn finish(self) -> Answer<Self::Follower>;
}

/// Reads a text that is all in memory.
pub fn read_all<R: LineReader>(reader: R, text: &[u8]) -> Answer<R::Follower> {
    let mut cutter = Cutter::new(reader);
    let mut rest = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
    cutter.offset = (text.len() - rest.len()) as u64;
    while rest.len() > BUFFER_BYTES && cutter.refusal.is_none() {
        rest = &rest[cutter.feed(&rest[..BUFFER_BYTES])..];
    }
    cutter.finish(rest)
}

/// Reads a stream of any length through one buffer.
pub fn read_stream<R: LineReader>(
    reader: R,
    mut source: impl Read,
) -> io::Result<Answer<R::Follower>> {
    let (mut cutter, mut buffer, mut filled) = (Cutter::new(reader), vec![0; BUFFER_BYTES], 0);
    while cutter.refusal.is_none() {
        match source.read(&mut buffer[filled..]) {
            Ok(0) => break,
            Ok(count) => filled += count,
            Err(error) if error.kind() == io::ErrorKind::Interrupted => continue,
            Err(error) => return Err(error),
        }
        let used = cutter.feed(&buffer[..filled]);
        buffer.copy_within(used..filled, 0);
        filled -= used;
    }
    Ok(cutter.finish(&buffer[..filled]))
}

struct Cutter<R> {
    reader: R,
    tape: Tape,
    line: u64,
    offset: u64,
    refusal: Option<Stop>,
}

impl<R: LineReader> Cutter<R> {
    fn new(reader: R) -> Self {
        Self { reader, tape: Tape::new(), line: 1, offset: 0, refusal: None }
    }

    /// Passes on the whole lines of `bytes`, and says how many bytes it used.
    fn feed(&mut self, bytes: &[u8]) -> usize {
        if memchr::memchr(0, bytes).is_some() {
            let reason = "this is not text: it holds zero bytes; save it as UTF-8";
            self.refusal = Some(Stop::refusal(None, reason));
            return 0;
        }
        let mut start = 0;
        while let Some(end) = memchr::memchr2(b'\n', b'\r', &bytes[start..]).map(|end| start + end)
        {
            let next = match (bytes[end], bytes.get(end + 1)) {
                // Only the next byte can tell whether this line end has two bytes.
                (b'\r', None) => break,
                (b'\r', Some(b'\n')) => end + 2,
                _ => end + 1,
            };
            if end - start > PIECE_BYTES {
                start = self.pieces(bytes, start, end);
            }
            start += self.lines(&bytes[start..], end - start, next - start, self.place(start, end));
        }
        start = self.pieces(
            bytes,
            start,
            bytes.len() - usize::from(start < bytes.len() && bytes.ends_with(b"\r")),
        );
        self.offset += start as u64;
        if self.offset.saturating_sub(self.reader.last_move()) > MAX_BYTES_WITHOUT_MOVE {
            self.refusal = Some(Stop::refusal(None, "the text goes on for 8 MiB without a move"));
        }
        start
    }

    /// Passes on the first line of `bytes`, or a whole run of known lines, and says how many bytes.
    #[inline]
    fn lines(&mut self, bytes: &[u8], end: usize, next: usize, place: Place) -> usize {
        if let Some((run, length)) =
            self.reader.epoch().and_then(|epoch| self.tape.matching(bytes, next, place, epoch))
        {
            self.reader.run(run);
            self.line += run.moves.len() as u64;
            return length;
        }
        if let (Some(claim), Some(epoch)) =
            (self.reader.line(&bytes[..end], place), self.reader.epoch())
        {
            self.tape.record(&bytes[..next], end, claim, epoch);
        }
        self.line += 1;
        next
    }

    /// Shortens a line to at most one piece. The cuts depend on the text, never on the buffer.
    fn pieces(&mut self, bytes: &[u8], mut start: usize, end: usize) -> usize {
        while end - start > PIECE_BYTES {
            let piece = &bytes[start..start + PIECE_BYTES];
            start += self.reader.piece(piece, self.place(start, start + PIECE_BYTES));
        }
        start
    }

    fn place(&self, start: usize, end: usize) -> Place {
        Place { line: self.line, start: self.offset + start as u64, end: self.offset + end as u64 }
    }

    fn finish(mut self, rest: &[u8]) -> Answer<R::Follower> {
        if self.refusal.is_none() {
            let last = &rest[self.feed(rest)..];
            if self.refusal.is_none() && !last.is_empty() {
                let last = last.strip_suffix(b"\r").unwrap_or(last);
                self.reader.line(last, self.place(0, last.len()));
            }
        }
        let mut answer = self.reader.finish();
        answer.stop = self.refusal.or(answer.stop);
        answer
    }
}
