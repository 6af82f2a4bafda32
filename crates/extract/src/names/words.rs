//! The words around and within authors' names.

use std::sync::LazyLock;

use rustc_hash::FxHashMap;

bitflags::bitflags! {
    /// What a word can be in a byline.
    #[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
    pub(super) struct WordKind: u32 {
        /// "By".
        const BY = 1;
        /// "By" in some language, and the start of a name or a sentence in others.
        const MAYBE_BY = 1 << 1;
        /// "Author".
        const LABEL = 1 << 2;
        /// Credits the writer before a colon, as in "Text:".
        const WORK = 1 << 3;
        /// Credits the writer before "by", as in "Posted by".
        const BEFORE_BY = 1 << 4;
        /// Credits somebody else, as in "Photo:".
        const OTHER_CREDIT = 1 << 5;
        const AND = 1 << 6;
        const JOB = 1 << 7;
        /// Starts a job's title.
        const JOB_START = 1 << 8;
        /// Stands within a name in lower case.
        const PARTICLE = 1 << 9;
        /// Of the links and labels around a byline, which are capitalised like names.
        const INTERFACE = 1 << 10;
        /// Shows a name to be a company's, a paper's or a desk's.
        const ORGANISATION = 1 << 11;
        /// Leads from a name to its date, place or paper.
        const AFTER_NAME = 1 << 12;
        /// Stands before a name, as "Dr." does.
        const TITLE = 1 << 13;
        /// Starts the name of a city.
        const PLACE_START = 1 << 14;
        /// Names an account and no person.
        const ACCOUNT = 1 << 15;
        /// Shows a name to be a news agency's.
        const AGENCY = 1 << 16;
    }
}

/// In lower case and without dots.
const WORDS: &[(WordKind, &str)] = &[
    (WordKind::BY, "by von par por oleh przez oprac írta подготовил подготовила подготовили بقلم מאת द्वारा โดย bởi"),
    (WordKind::MAYBE_BY, "vom de di da dal dalla av af door od от από eftir per führte führten stellte"),
    (
        WordKind::LABEL,
        "author authors autor autorin autoren autorinnen autora autores autoras autore autrice autori autoři autorka \
        autorzy auteur auteure auteurs verfasser verfasserin forfatter författare skribent kirjoittaja höfundur \
        autorius autors szerző yazar yazan penulis автор авторы автори авторка аутор συντάκτης الكاتب نویسنده लेखक \
        ผู้เขียน tác byline",
    ),
    (
        WordKind::WORK,
        "text texte texto testo tekst teksti текст words story interview redaktion reporter writer journalist muhabir \
        haber opracowanie pewarta bericht protokoll rezension كتب كتبت",
    ),
    (
        WordKind::BEFORE_BY,
        "written posted published submitted authored reported reporting created contributed compiled article articles \
        post posts review analysis opinion column essay commentary recipe blog beitrag beiträge gastbeitrag artikel \
        gastartikel kommentar gastkommentar kolumne analyse reportage kritik glosse rezept veröffentlicht \
        geschrieben verfasst erstellt gepostet eingestellt eingereicht publiziert gespeichert uhr am pm publié écrit \
        rédigé posté recueillis escrito publicado postado scritto pubblicato geschreven geplaatst skrevet skrivet \
        skriven publisert publicerad ditulis napisane opublikowane scris curated report feature exclusive recherche \
        nachruf aufgezeichnet gespräch fragen meinung chronique enquête artículo reportaje reportagem articolo cura",
    ),
    (
        WordKind::OTHER_CREDIT,
        "photo photos photograph photographs photography photographer picture pictures image images illustration \
        illustrations video translated translation edited reviewed checked designed design powered theme hosted \
        sponsored presented foto fotos fotograf fotografin fotografie fotografía bild bilder titelbild grafik \
        übersetzt übersetzung traduit фото",
    ),
    (WordKind::AND, "and und et y e i en og och ja ve dan a és și và и і та και و और sowie with mit avec"),
    (
        WordKind::JOB,
        "editor editors editor-in-chief reporter reporters correspondent writer writers contributor columnist \
        journalist producer analyst director manager founder co-founder ceo cto vp president officer engineer \
        developer designer consultant specialist strategist professor phd critic presenter anchor intern redakteur \
        redakteurin chefredakteur chefredakteurin korrespondent korrespondentin reporterin journalistin volontär \
        volontärin korrespondenten mitarbeiter mitarbeiterin redaktionsmitglied gastautor gastautorin \
        geschäftsführer geschäftsführerin pressesprecher pressesprecherin journaliste correspondant correspondante \
        rédacteur rédactrice envoyé envoyée periodista redactor redactora corresponsal editora jornalista repórter \
        colunista correspondente giornalista inviato inviata corrispondente redacteur verslaggever redaktør redaktör \
        journalisti toimittaja dziennikarz dziennikarka redaktor redaktorka muhabiri editör wartawan корреспондент \
        журналист редактор обозреватель кореспондент журналіст مراسل संवाददाता",
    ),
    (
        WordKind::JOB_START,
        "senior staff chief contributing associate assistant deputy managing executive political politics national \
        foreign business economics science health sports technology tech digital freelance guest special lead former \
        entertainment education environment crime defence breaking trainee europe africa asia diplomatic royal \
        showbiz media consumer legal affairs investigations investigative football sport culture arts travel money \
        finance financial climate energy security social transport lifestyle features our unser unsere unserem \
        unserer notre spécial spéciale nostro nostra nuestro nuestra especial freier freie leitender leitende",
    ),
    (
        WordKind::PARTICLE,
        "von vom van de der den del della da das di do dos du la le ten ter zu zur bin bint al el af v",
    ),
    (
        WordKind::INTERFACE,
        "about all articles comment comments contact email e-mail follow more posted posts profile published read \
        share subscribe updated view last home print save tags category categories uncategorized login search \
        twitter facebook instagram linkedin whatsapp google+ website bio sign advertisement photo photos alle \
        artikel beiträge folgen kommentar kommentare kontakt mehr profil teilen über veröffentlicht aktualisiert zum \
        zur datum kategorie allgemein lesezeit drucken anzeige startseite stand quelle foto fotos keine weitere \
        publié tous partager suivre publicado actualizado compartir pubblicato publisert publicerad oppdatert \
        опубликовано unknown ich wir hallo hello hi our this mein meine unser unsere letzte zuletzt",
    ),
    (
        WordKind::ORGANISATION,
        "gmbh ag kg ev inc llc ltd plc corp sa srl bv verlag verband verein stiftung institut institute university \
        universität foundation association company group agency agence agencia agência agentur ajansı media medien \
        news nachrichten noticias notícias times daily herald tribune gazette journal zeitung magazin magazine \
        diario radio tv online network press presse pressestelle bureau service services wire desk newsdesk webdesk \
        newsroom staff team editorial editors redaktion onlineredaktion online-redaktion rédaction redacción redação \
        redazione redactie redakcja redakce redaksjonen redaktionen redaksi toimitus merkezi редакция редакція न्यूज \
        न्यूज़ डेस्क ब्यूरो टीम وكالة وكالات التحرير ani shimbun ilbo",
    ),
    (
        WordKind::AGENCY.union(WordKind::ORGANISATION),
        "reuters afp france-presse associated ap aap dpa presse-agentur apa sda keystone-sda epd kna efe ansa \
        adnkronos anp ntb ritzau čtk anadolu тасс pti ians xinhua yonhap kyodo bernama 新华社 中央社 共同通信 時事通信 연합뉴스",
    ),
    (WordKind::AFTER_NAME, "on at in for from am um im aus für vom unter le à pour el en para em il op den under"),
    (WordKind::TITLE, "dr prof dipl ing mag med mr mrs ms sir rev"),
    (WordKind::PLACE_START, "new san são los las tel buenos hong kuala abu cape rio bad st united north south saudi"),
    (
        WordKind::ACCOUNT,
        "admin administrator administrador administrateur webmaster root user superuser guest gast anonymous anonym \
        unbekannt moderator",
    ),
];
/// No word above is longer.
const MAX_WORD_BYTES: usize = 40;

static KINDS: LazyLock<FxHashMap<&[u8], WordKind>> = LazyLock::new(|| {
    let mut kinds = FxHashMap::<&[u8], WordKind>::default();
    for (kind, words) in WORDS {
        for word in words.split(' ') {
            *kinds.entry(word.as_bytes()).or_default() |= *kind;
        }
    }
    kinds
});

const CREDITING: WordKind = WordKind::BY.union(WordKind::MAYBE_BY).union(WordKind::LABEL).union(WordKind::WORK);
/// For each first byte, a bit for each length that a crediting word has.
static CREDITING_LENGTHS: LazyLock<[u64; 256]> = LazyLock::new(|| {
    let mut lengths = [0; 256];
    for (word, _) in KINDS.iter().filter(|(_, kind)| kind.intersects(CREDITING)) {
        lengths[usize::from(word[0])] |= 1 << word.len();
    }
    lengths
});

/// Whether a word without dots or hyphens can credit a writer. Every word of a page's short lines comes here, and
/// most are ruled out by their first letter and their length.
pub(super) fn is_crediting(word: &str) -> bool {
    let [first, _, ..] = word.as_bytes() else { return false };
    let lengths = CREDITING_LENGTHS[usize::from(first.to_ascii_lowercase())];
    let may_be_listed = !first.is_ascii() || word.len() <= MAX_WORD_BYTES && lengths & 1 << word.len() != 0;
    may_be_listed && listed_kind(word).intersects(CREDITING)
}

pub(super) fn kind(word: &str) -> WordKind {
    let kind = listed_kind(word);
    // German joins the paper's name to the job.
    match word.bytes().rposition(|byte| byte == b'-') {
        Some(hyphen) if kind.is_empty() => listed_kind(&word[hyphen + 1..]) & WordKind::JOB,
        _ => kind,
    }
}

fn listed_kind(word: &str) -> WordKind {
    if word.len() > MAX_WORD_BYTES {
        return WordKind::empty();
    }
    if !word.is_ascii() {
        return KINDS.get(word.replace('.', "").to_lowercase().as_bytes()).copied().unwrap_or_default();
    }
    // The usual words cost no allocation.
    let mut plain = [0; MAX_WORD_BYTES];
    let mut length = 0;
    for byte in word.bytes().filter(|&byte| byte != b'.') {
        plain[length] = byte.to_ascii_lowercase();
        length += 1;
    }
    KINDS.get(&plain[..length]).copied().unwrap_or_default()
}

/// Whether `word`, of [`WordKind::MAYBE_BY`], means "by" in `language`.
pub(super) fn means_by(word: &str, language: &str) -> bool {
    let in_language: &[&str] = match language {
        "de" => &["führte", "führten", "stellte"],
        "it" => &["di", "da", "dal", "dalla"],
        "fr" | "ro" | "es" | "pt" => &["de"],
        "ca" => &["per"],
        "sv" | "no" | "nb" | "nn" => &["av"],
        "da" => &["af"],
        "nl" => &["door"],
        "is" => &["eftir"],
        "cs" | "sk" | "hr" => &["od"],
        "bg" | "ru" => &["от"],
        "el" => &["από"],
        _ => &[],
    };
    in_language.contains(&word.to_lowercase().as_str())
}
