//! The table is a wire format: `pinned.txt` may gain lines, and never loses or changes one.

use keytick_keys::{Key, KeySet};

#[test]
fn every_pinned_index_keeps_its_key() {
    for line in include_str!("pinned.txt").lines() {
        let (index, name) = line.split_once(' ').unwrap();
        let key = Key::from_index(index.parse().unwrap());
        assert_eq!(key.map(Key::name), Some(name));
        assert_eq!(Key::from_name(name), key);
    }
}

#[test]
fn keys_fill_the_table_from_zero_and_stay_out_of_the_pointer_block() {
    let (keys, buttons): (Vec<Key>, Vec<Key>) =
        Key::ALL.iter().partition(|key| !key.name().starts_with("Mouse"));
    assert!(keys.len() <= 248);
    assert!(keys.iter().map(|key| usize::from(key.index())).eq(0..keys.len()));
    assert!(buttons.iter().map(|key| key.mouse_button().unwrap()).eq(0..5));
    assert_eq!((Key::mouse(2), Key::mouse(5), Key::mouse(255)), (Some(Key::Mouse2), None, None));
}

#[test]
fn names_match_in_any_letter_case() {
    for &key in Key::ALL {
        assert_eq!(Key::from_name(&key.name().to_uppercase()), Some(key));
    }
    assert_eq!(Key::from_name("Super"), Some(Key::MetaLeft));
    for name in ["", "Unidentified", "Key", "Spacé"] {
        assert_eq!(Key::from_name(name), None);
    }
}

#[test]
fn a_key_is_one_bit_of_eight_words() {
    for &key in Key::ALL {
        let (mut set, mut words) = (KeySet::EMPTY, [0; 8]);
        words[usize::from(key.index() >> 5)] = 1 << (key.index() & 31);
        assert!(set.insert(key) && !set.insert(key));
        assert_eq!(set.words(), &words);
        assert!(set.remove(key) && !set.remove(key) && set.is_empty());
    }
    assert!(KeySet::from_words([u32::MAX; 8]).iter().eq(Key::ALL.iter().copied()));
}
