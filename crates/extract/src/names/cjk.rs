//! Bylines in Chinese, Japanese and Korean, where names have no capitals and labels need no space.

use super::tokens::{Form, NameToken, tokens};
use super::words::WordKind;

/// These stand before a name and a mark, as in `作者：`.
const LABELS: [&str; 16] = [
    "作者",
    "撰文",
    "撰稿",
    "采写",
    "执笔",
    "文",
    "取材・文",
    "著者",
    "筆者",
    "執筆",
    "執筆者",
    "ライター",
    "글",
    "글쓴이",
    "작성자",
    "저자",
];
/// "Reporter", "correspondent" and the like, which stand before a name in Chinese and after it otherwise.
const JOBS: [&str; 16] = [
    "記者",
    "记者",
    "特派員",
    "通讯员",
    "編集委員",
    "論説委員",
    "解説委員",
    "칼럼니스트",
    "객원기자",
    "수습기자",
    "선임기자",
    "전문기자",
    "인턴기자",
    "기자",
    "특파원",
    "논설위원",
];
/// These end the name of a paper, a company, a desk or a role.
const ORGANISATIONS: [&str; 22] = [
    "新聞", "新闻", "日报", "日報", "时报", "時報", "晚报", "通信", "社", "网", "網", "部", "局", "中心", "報導",
    "报道", "编辑", "編輯", "뉴스", "일보", "신문", "팀",
];
/// "Original", "compiled", "unknown", "published" and the like, which stand where a name would.
const REMARKS: [&str; 9] = ["原创", "整理", "整合", "综合", "未知", "佚名", "匿名", "发布于", "发表于"];
/// The short names of agencies, which stand in a dateline where a correspondent's would.
const WIRES: [&str; 5] = ["共同", "時事", "ロイター", "聯合", "連合"];
/// Few Chinese or Korean names have more.
const USUAL_NAME_LETTERS: usize = 3;

fn is_hangul(c: char) -> bool {
    matches!(c, '가'..='힣')
}

fn is_letter(c: char) -> bool {
    is_hangul(c) || matches!(c, '々' | '\u{3040}'..='\u{30ff}' | '\u{3400}'..='\u{9fff}' | '\u{f900}'..='\u{faff}')
}

pub(super) fn is_in(text: &str) -> bool {
    !text.is_ascii() && text.contains(is_letter)
}

pub(super) fn may_hold_credit(line: &str) -> bool {
    line.starts_with('【') || is_in(line) && LABELS.iter().chain(&JOBS).any(|word| line.contains(word))
}

pub(super) fn is_organisation(name: &str) -> bool {
    ORGANISATIONS.iter().any(|ending| name.ends_with(ending))
}

pub(super) fn is_name(name: &str) -> bool {
    let letters = name.chars().filter(|&c| c != ' ');
    // A foreign name in Japanese has a dot between its parts.
    let most = match name {
        _ if name.contains('・') => 16,
        _ if name.contains(is_hangul) => 4,
        _ => 6,
    };
    (2..=most).contains(&letters.clone().count())
        && letters.clone().all(is_letter)
        && !is_organisation(name)
        && !LABELS.contains(&name)
        && !JOBS.iter().chain(&REMARKS).any(|word| name.contains(word))
}

/// `name` less the job before or after it.
fn without_job(name: &str) -> &str {
    let rests = JOBS.iter().filter_map(|job| name.strip_suffix(job).or_else(|| name.strip_prefix(job)));
    rests.map(str::trim).find(|rest| is_name(rest)).unwrap_or(name)
}

/// The names in a declared value, which is one name unless it has a label or a job.
pub(super) fn in_declaration(value: &str) -> Vec<String> {
    let names = credited(value);
    if names.is_empty() { vec![without_job(value).to_owned()] } else { names }
}

pub(super) fn in_marked_line(line: &str) -> Vec<String> {
    let names = credited(line);
    if !names.is_empty() {
        return names;
    }
    let tokens = tokens(line);
    let is_whole = tokens
        .iter()
        .all(|token| token.shape != Form::Word || token.text.chars().count() == 1 || is_name(without_job(token.text)));
    if is_whole { listed(&tokens) } else { Vec::new() }
}

/// The names beside a label or a job.
pub(super) fn credited(line: &str) -> Vec<String> {
    if let Some(names) = in_japanese_dateline(line) {
        return names;
    }
    let tokens = tokens(line);
    let mut korean = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        let rest = &tokens[index + 1..];
        let is_before_mark = rest.first().is_some_and(|next| next.is_mark(":：/／|｜=＝"));
        let job = JOBS.iter().find(|job| token.text.ends_with(*job));
        if job.is_some_and(|job| job.contains(is_hangul)) {
            korean.extend(before_korean_job(&tokens[..=index]));
            continue;
        }
        let is_photographer = token.text.contains("摄影") || token.text.contains("攝影");
        // Without a mark, a label of one character is an everyday word, and a long word after it is no name.
        let is_before_name = rest.first().is_some_and(|next| next.text.chars().count() <= USUAL_NAME_LETTERS);
        let is_label =
            LABELS.contains(&token.text) && (is_before_mark || is_before_name && token.text.chars().count() > 1);
        let opens_bracket = tokens[..index].last().is_some_and(|before| before.is_mark("(（"));
        let is_by = index == 0 && token.is(WordKind::BY);
        let names = if is_label || is_by || job.is_some() && !is_photographer {
            listed(&rest[usize::from(is_before_mark)..])
        } else if opens_bracket && without_job(token.text) != token.text {
            // 新华社北京电（记者王小明、李海）
            listed(&tokens[index..])
        } else if is_before_mark && without_job(token.text) != token.text {
            // 記者王小明／台北報導
            vec![without_job(token.text).to_owned()]
        } else {
            Vec::new()
        };
        if !names.is_empty() {
            return names;
        }
        // 山田花子 記者
        if job.is_some() && index + 1 == tokens.len() && index <= 2 {
            return listed(&tokens);
        }
    }
    korean
}

/// The correspondents in an opening such as `【ワシントン＝山田花子、パリ＝川口太郎】`.
fn in_japanese_dateline(line: &str) -> Option<Vec<String>> {
    let (dateline, _) = line.strip_prefix('【')?.split_once('】')?;
    // A Korean dateline has the paper's name there.
    let (_, signed) = dateline.split_once(['＝', '=']).filter(|_| !dateline.contains(is_hangul))?;
    let names = signed.split('、').filter_map(|part| part.rsplit(['＝', '=']).next()).map(without_job);
    let names: Vec<String> = names.filter(|name| is_name(name) && !WIRES.contains(name)).map(String::from).collect();
    (!names.is_empty()).then_some(names)
}

/// The names before the job that `tokens` end with, as in `홍길동·김철수 정치부 기자`.
fn before_korean_job(tokens: &[NameToken<'_>]) -> Vec<String> {
    // Nearly every Korean name has three syllables, and words such as "photo" have two.
    let is_korean_name = |word: &str| word.chars().count() == USUAL_NAME_LETTERS && is_name(word);
    let is_desk = |token: &&NameToken<'_>| token.text.ends_with(['부', '팀']);
    let mut earlier = tokens.iter().rev().skip_while(|token| JOBS.contains(&token.text)).skip_while(is_desk);
    let mut names = Vec::new();
    while let Some(name) = earlier.next().map(|token| without_job(token.text)).filter(|name| is_korean_name(name)) {
        names.insert(0, name.to_owned());
        if !earlier.next().is_some_and(|token| token.is_mark("·")) {
            break;
        }
    }
    names
}

/// The names at the start of `tokens`.
fn listed(tokens: &[NameToken<'_>]) -> Vec<String> {
    let mut names: Vec<String> = Vec::new();
    for (index, token) in tokens.iter().enumerate() {
        // In Chinese, a paper's name comes before the job, and the person's after it.
        let is_papers_job = ["记者", "通讯员"].iter().any(|job| token.text.ends_with(job));
        if is_papers_job || token.is_mark("、,，·") && index > 0 {
            continue;
        }
        let name = without_job(token.text);
        let is_label = tokens.get(index + 1).is_some_and(|next| next.is_mark(":："));
        let is_short =
            |part: &str| part.chars().count() <= 2 && part.chars().all(is_letter) && !part.contains(is_hangul);
        let follows_word = index > 0 && tokens[index - 1].shape == Form::Word;
        match names.last_mut() {
            _ if is_label => break,
            // A link such as "Read more" may follow with nothing between.
            Some(_) if follows_word && token.is_after_seam && name.chars().count() > USUAL_NAME_LETTERS => break,
            // A Japanese name has a space after the family name.
            Some(family) if follows_word && is_short(family) && is_short(name) && !REMARKS.contains(&name) => {
                *family = format!("{family} {name}")
            }
            _ if is_name(name) => names.push(name.to_owned()),
            _ => break,
        }
    }
    names
}
