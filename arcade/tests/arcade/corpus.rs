//! Other people's files, through the command line.

use std::path::PathBuf;

use crate::program::{Folder, finish};

pub(crate) fn corpus(path: &str) -> PathBuf {
    PathBuf::from(std::env::var_os("COINOP_CORPUS").expect("COINOP_CORPUS names the corpus"))
        .join(path)
}

#[test]
#[ignore = "needs the corpus in COINOP_CORPUS"]
fn every_microban_solution_wins() {
    let (folder, table) =
        (Folder::new(), std::fs::read_to_string(corpus("sokoban/microban-solutions.tsv")).unwrap());
    let rows: Vec<Vec<_>> = table.lines().skip(1).map(|row| row.split('\t').collect()).collect();
    assert_eq!(rows.len(), 155);
    for row in rows {
        let mut command = folder.command();
        command.args(["run", "sokoban"]).arg(corpus("sokoban/Microban_155.xsb"));
        let result = finish(command.args(["--level", row[0], "--moves", row[5], "--json"])).json();
        assert_eq!(
            (&result["outcome"], result["score"].to_string()),
            (&"won".into(), row[3].into()),
            "{result}"
        );
    }
}
