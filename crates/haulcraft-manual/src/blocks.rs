//! The fenced blocks of a page. The build script uses this file too.

/// Each block's language and text, in order.
pub fn all_blocks(page: &str) -> Vec<(String, String)> {
    let page = page.replace("\r\n", "\n");
    let fenced = page.split("```").skip(1).step_by(2).filter_map(|block| block.split_once('\n'));
    fenced.map(|(language, text)| (language.into(), text.into())).collect()
}

/// The text of each block in one language.
pub fn blocks(page: &str, language: &str) -> Vec<String> {
    all_blocks(page).into_iter().filter(|block| block.0 == language).map(|block| block.1).collect()
}
