//! Every `console` block in the docs prints what it shows.

mod support;

use std::fs;

use support::{root, sh_in};

#[test]
fn the_docs_show_what_their_commands_print() {
    let pages = fs::read_dir(root().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let mut commands = 0;
    for page in pages.filter(|path| path.is_file()).chain([root().join("README.md")]) {
        let (text, folder) = (fs::read_to_string(&page).unwrap(), tempfile::tempdir().unwrap());
        for block in text.split("```console").skip(1) {
            let session = block.split_once("\n```").unwrap().0;
            for example in session.split("\n$ ").skip(1) {
                let (line, shown) = example.split_once('\n').unwrap_or((example, ""));
                let printed = sh_in(folder.path(), &format!("exec 2>&1; {line}")).stdout;
                assert_eq!(printed.trim_end(), shown.trim_end(), "{}: {line}", page.display());
                commands += 1;
            }
        }
    }
    assert!(commands > 10);
}
