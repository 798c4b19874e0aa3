//! Proofs in zstd.

use std::fs;
use std::io::Write;

use strategic_core::ErrorKind;
use strategic_core::system::save;
use strategic_proof::Proof;
use strategic_proof::check::{Terms, check};

use crate::games::Take;
use crate::support::{TAKE_4, assert_refused, edited, verdict};

/// The bytes of the file that a proof is saved as.
fn saved(text: &str, name: &str) -> Vec<u8> {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    text.parse::<Proof>().unwrap().save(&path).unwrap();
    fs::read(path).unwrap()
}

fn packed(text: &str) -> Vec<u8> {
    saved(text, "proof.ron.zst")
}

#[test]
fn a_proof_displays_as_plain_text_or_says_why_it_cannot() {
    let file = tempfile::NamedTempFile::new().unwrap();
    fs::write(&file, packed(TAKE_4)).unwrap();
    let proof = Proof::open(&file).unwrap();
    assert_eq!(proof.to_string(), TAKE_4);
    drop(file);
    assert!(proof.to_string().starts_with("// cannot read the proof"));
}

#[test]
fn the_name_decides_whether_a_proof_is_compressed() {
    for name in ["proof.ron.zst", "PROOF.ZST", ".zst"] {
        assert_eq!(zstd::decode_all(&*saved(TAKE_4, name)).unwrap(), TAKE_4.as_bytes());
    }
    for name in ["proof.zst.ron", "zst"] {
        assert_eq!(saved(TAKE_4, name), TAKE_4.as_bytes());
    }
}

#[test]
fn what_is_no_proof_is_saved_as_it_is() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("picture.zst");
    save(&path, |output| Ok(output.write_all(b"plain").is_ok())).unwrap();
    assert_eq!(fs::read(path).unwrap(), b"plain");
}

#[test]
fn the_content_decides_whether_a_proof_is_unpacked() {
    let folder = tempfile::tempdir().unwrap();
    let (head, tail) = TAKE_4.split_at(100);
    let frame = |text: &str| zstd::encode_all(text.as_bytes(), 19).unwrap();
    let skippable = vec![0x50, 0x2A, 0x4D, 0x18, 1, 0, 0, 0, 9];
    let frames = [skippable, frame(head), frame(tail)].concat();
    for (name, bytes) in [("a.ron", packed(TAKE_4)), ("b", frames), ("c.zst", TAKE_4.into())] {
        let path = folder.path().join(name);
        fs::write(&path, &bytes).unwrap();
        for proof in [Proof::open(&path).unwrap(), Proof::read(&*bytes).unwrap()] {
            assert_eq!(
                check(&Take(4), &proof, &Terms::of(&Take(4)), &mut ()).unwrap().records(),
                5
            );
            let mut copy = Vec::new();
            proof.write(&mut copy).unwrap();
            assert_eq!(copy, TAKE_4.as_bytes());
        }
    }
}

#[test]
fn a_rejection_names_the_line_of_the_unpacked_text() {
    let error = verdict(&Take(4), packed(&edited(TAKE_4, "(1, S,", "(1, P,"))).unwrap_err();
    assert_refused(&error, ErrorKind::InvalidProof, "turn", 6);
}

#[test]
fn a_stream_that_is_cut_short_or_damaged_is_invalid() {
    let whole = packed(TAKE_4);
    let cut = (0..whole.len()).map(|length| whole[..length].to_vec());
    // Bytes 4 and 5 say how to unpack, and may change without changing the text.
    let flipped = (6..whole.len()).map(|i| {
        let mut bytes = whole.clone();
        bytes[i] ^= 0x55;
        bytes
    });
    for bytes in cut.chain(flipped).chain([[&whole[..], b"more"].concat()]) {
        let error = verdict(&Take(4), &bytes).unwrap_err();
        assert_eq!(error.kind(), ErrorKind::InvalidProof, "{error}");
    }
}

#[test]
fn a_window_past_128_mib_is_refused() {
    let mut bytes = packed(TAKE_4);
    bytes[5] = (27 - 10) << 3;
    assert!(verdict(&Take(4), &bytes).is_ok());
    bytes[5] = (28 - 10) << 3;
    assert_eq!(verdict(&Take(4), &bytes).unwrap_err().kind(), ErrorKind::Limit);
}

#[test]
fn a_small_file_cannot_unpack_without_end() {
    let mut spaces = zstd::Encoder::new(Vec::new(), 1).unwrap();
    spaces.write_all(&vec![b' '; 1 << 20]).unwrap();
    let bytes = [packed(TAKE_4), spaces.finish().unwrap().repeat(1000)].concat();
    let error = Proof::read(&*bytes).unwrap().write(std::io::sink()).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Limit, "{error}");
}
