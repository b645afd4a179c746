//! The words that mean something in a list of moves. Any other word is filler.

use super::lexer::{Kind, Symbol};
use crate::Disk;

/// A word that says what the next value is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cue {
    Step,
    Disk,
    From,
    To,
    Via,
}

impl Cue {
    /// What "source", "spare" or "target" says when it introduces a peg.
    pub fn of_role(role: u8) -> Self {
        [Self::From, Self::Via, Self::To][role as usize]
    }
}

/// A disk that is named by its size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Size {
    Smallest,
    Largest,
    /// Small, medium or large, which name disks only where there are three.
    OfThree(u8),
}

impl Size {
    pub fn disk(self, disks: Disk) -> Option<Disk> {
        match self {
            Self::Smallest => Some(1),
            Self::Largest => Some(disks),
            Self::OfThree(disk) => (disks == 3).then_some(disk.into()),
        }
    }
}

/// What a word means, given in lower case.
pub fn meaning(word: &str) -> Kind {
    match word {
        "from" | "frm" | "de" | "del" | "desde" | "da" | "dal" | "dalla" | "du" | "von" | "vom"
        | "van" | "från" | "fra" | "dari" | "с" | "со" | "из" => Kind::Cue(Cue::From),
        "to" | "onto" | "into" | "al" | "hacia" | "hasta" | "alla" | "vers" | "à" | "para"
        | "nach" | "zu" | "zum" | "auf" | "naar" | "till" | "til" | "ke" | "на" => {
            Kind::Cue(Cue::To)
        }
        "via" | "using" | "through" => Kind::Cue(Cue::Via),
        "disk" | "disc" | "ring" | "plate" | "disco" | "disque" | "scheibe" | "schijf" | "диск" => {
            Kind::Cue(Cue::Disk)
        }
        "step" | "turn" | "iteration" | "paso" | "passo" | "étape" | "schritt" | "zug" | "шаг" => {
            Kind::Cue(Cue::Step)
        }
        "move" | "moved" | "moving" | "take" | "put" | "place" | "shift" | "transfer" | "swap" => {
            Kind::Verb
        }
        "moves" => Kind::Moves,
        "peg" | "rod" | "pole" | "tower" | "stack" | "post" | "pillar" | "pin" | "needle"
        | "column" | "spindle" | "torre" | "poste" | "tour" | "turm" | "stab" => Kind::PegNoun,
        "the" | "top" | "topmost" | "of" | "number" | "no" | "num" | "id" | "size" | "index"
        | "el" | "la" | "le" | "il" | "der" | "die" | "then" | "next" | "now" | "finally"
        | "lastly" | "and" | "it" => Kind::Glue,
        "disks" | "discs" | "rings" | "plates" | "all" | "both" | "everything" | "nth"
        | "discos" | "disques" | "scheiben" | "dischi" => Kind::Several,
        "not" | "cannot" | "don" | "can" | "never" | "if" | "would" | "could" | "should"
        | "must" | "need" | "needs" | "want" | "instead" | "illegal" | "invalid" | "example"
        | "note" | "notice" | "or" | "twice" | "like" | "solve" | "solving" | "task" | "hanoi" => {
            Kind::Hedge
        }
        "enter" | "input" | "how" | "solution" | "output" | "answer" | "result" => Kind::Prompt,
        "vdots" | "ldots" | "cdots" | "dots" | "etc" | "omitted" | "truncated" | "repeat"
        | "undo" => Kind::Gap,
        "def" | "function" | "void" | "fn" | "print" | "printf" | "println" | "cout" | "append" => {
            Kind::Code
        }
        "rightarrow" | "longrightarrow" | "mapsto" => Kind::Arrow,
        "smallest" => Kind::Size(Size::Smallest),
        "largest" | "biggest" | "bottom" => Kind::Size(Size::Largest),
        "small" => Kind::Size(Size::OfThree(1)),
        "medium" => Kind::Size(Size::OfThree(2)),
        "large" | "big" => Kind::Size(Size::OfThree(3)),
        _ => peg_word(word).map_or(Kind::Word, Kind::Value),
    }
}

fn peg_word(word: &str) -> Option<Symbol> {
    Some(match word {
        "left" | "izquierda" | "gauche" | "links" => Symbol::Side(0),
        "middle" | "mid" | "center" | "centre" | "centro" | "milieu" | "mitte" => Symbol::Side(1),
        "right" | "derecha" | "droite" | "rechts" => Symbol::Side(2),
        "first" | "one" => Symbol::Ordinal(0),
        "second" | "two" => Symbol::Ordinal(1),
        "third" | "three" => Symbol::Ordinal(2),
        "fourth" | "four" => Symbol::Ordinal(3),
        "source" | "src" | "start" | "origin" | "orig" | "begin" | "beg" | "initial" | "origen"
        | "origem" | "quelle" => Symbol::Role(0),
        "spare" | "aux" | "auxiliary" | "auxillary" | "helper" | "help" | "temp" | "tmp"
        | "temporary" | "buffer" | "intermediate" | "extra" | "other" | "auxiliar" => {
            Symbol::Role(1)
        }
        "target" | "tgt" | "destination" | "dest" | "dst" | "goal" | "end" | "finish"
        | "destino" | "ziel" => Symbol::Role(2),
        _ => return None,
    })
}
