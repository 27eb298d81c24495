//! The files in a zip.

use std::io::{self, Read};

use self_cell::{MutBorrow, self_cell};
use zip::ZipArchive;
use zip::read::ZipFile;
use zip::result::ZipError;

use crate::error::{Fault, malformed};
use crate::format::wthor::{NAME_FILES, Names};
use crate::limit::Limit;
use crate::reader::content::office_document;
use crate::reader::stream::{Peeked, Storage, Stored, Stream};

/// What systems leave in a folder, and what only an office document has.
const LITTER: [&str; 3] = [".DS_Store", "Thumbs.db", "desktop.ini"];
const OFFICE: [&str; 2] = ["[Content_Types].xml", "META-INF/manifest.xml"];

pub(super) struct Archive {
    zip: ZipArchive<Stored>,
    next: usize,
}

type Unpacking<'a> = ZipFile<'a, Stored>;

self_cell!(
    /// One file, being unpacked.
    pub(super) struct Entry {
        owner: MutBorrow<ZipArchive<Stored>>,
        #[not_covariant]
        dependent: Unpacking,
    }
);

impl Read for Entry {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.with_dependent_mut(|_, file| file.read(buffer))
    }
}

impl Archive {
    /// A zip's list of files is at its end, so one that is not a file is taken into memory.
    pub(super) fn open<R: Read>(input: Peeked<R>) -> Result<Self, Fault> {
        let stored = match input.get_ref() {
            (_, Stream::Stored(file)) => file.clone(),
            _ => {
                let mut bytes = Vec::new();
                input.take(Limit::PipedZip.max() as u64 + 1).read_to_end(&mut bytes)?;
                Limit::PipedZip.check(bytes.len())?;
                Stored::new(Storage::Memory(bytes))
            }
        };
        let zip = ZipArchive::new(stored).map_err(unreadable)?;
        if OFFICE.iter().any(|name| zip.index_for_name(name).is_some()) {
            return Err(office_document());
        }
        Ok(Self { zip, next: 0 })
    }

    /// WTHOR's names, if it has either file of them.
    pub(super) fn wthor_names(&mut self) -> Result<Option<Names>, Fault> {
        let mut files = [None, None];
        for (wanted, file) in NAME_FILES.into_iter().zip(&mut files) {
            let is_it = |&index: &usize| base_name(&self.name(index)).eq_ignore_ascii_case(wanted);
            if let Some(index) = (0..self.zip.len()).find(is_it) {
                *file = Some(Names::read_file(self.zip.by_index(index).map_err(unreadable)?)?);
            }
        }
        let has_any = files.iter().any(Option::is_some);
        Ok(has_any.then(|| Names::Given(files.map(Option::unwrap_or_default))))
    }

    /// The next file that may hold games, with its name.
    pub(super) fn next_entry(&mut self) -> Option<(String, Result<Entry, Fault>)> {
        let mut named = (self.next..self.zip.len()).map(|index| (index, self.name(index)));
        let (index, name) = named.find(|(_, name)| may_hold_games(name))?;
        self.next = index + 1;
        let zip = MutBorrow::new(self.zip.clone());
        Some((
            name,
            Entry::try_new(zip, |zip| zip.borrow_mut().by_index(index)).map_err(unreadable),
        ))
    }

    fn name(&self, index: usize) -> String {
        self.zip.name_for_index(index).and_then(Result::ok).unwrap_or("?".into()).into()
    }
}

fn base_name(path: &str) -> &str {
    path.rsplit(['/', '\\']).next().unwrap_or(path)
}

/// A Mac keeps the attributes of each file in another, whose name starts with `._`.
fn may_hold_games(path: &str) -> bool {
    let name = base_name(path);
    let is_other = LITTER.iter().chain(&NAME_FILES).any(|it| it.eq_ignore_ascii_case(name));
    !name.is_empty() && !name.starts_with("._") && !is_other
}

fn unreadable(error: ZipError) -> Fault {
    match error {
        ZipError::InvalidArchive(_) => malformed!("the zip file is damaged or cut short ({error})"),
        _ => malformed!("the zip file cannot be unpacked: {error}"),
    }
}
