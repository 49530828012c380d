//! Pixel art: a word is a row, and a letter is a pixel.

/// The colour of a letter, as red, green, blue and alpha.
pub fn paint(letter: u8) -> u32 {
    match letter {
        b'k' => 0x1c1a_24ff,
        b'w' => 0xffff_ffff,
        b's' => 0xc9d1_dcff,
        b'g' => 0x929a_a8ff,
        b'G' => 0x5d64_73ff,
        b'b' => 0xa06a_3aff,
        b'B' => 0x673f_24ff,
        b't' => 0xd2a7_65ff,
        b'y' => 0xf7d3_54ff,
        b'o' => 0xf08a_2cff,
        b'r' => 0xd940_3aff,
        b'R' => 0x9226_2eff,
        b'p' => 0xf2a0_a0ff,
        b'l' => 0x86d4_55ff,
        b'L' => 0x3a94_47ff,
        b'D' => 0x235c_3aff,
        b'c' => 0x5fe3_f5ff,
        b'u' => 0x4a7f_e0ff,
        b'U' => 0x2c45_85ff,
        b'f' => 0xf5c7_9cff,
        b'v' => 0xb566_e8ff,
        _ => 0,
    }
}

/// By name. An item is drawn with the picture of its own name.
#[rustfmt::skip]
pub const PICTURES: &[(&str, &str)] = &[
    ("parcel", "
        ........
        .kkkkkk.
        .kbbybk.
        .kyyyyk.
        .kbbybk.
        .kbbybk.
        .kkkkkk.
        ........"),
    ("iron_ore", "
        ........
        ..kkkk..
        .kggogk.
        kgoggGGk
        kggGoGGk
        kGoGGGok
        .kkkkkk.
        ........"),
    ("iron_ingot", "
        ........
        ........
        ..kkkkk.
        .kwwwwsk
        kwsssgGk
        ksssgGk.
        kkkkkk..
        ........"),
    ("iron_sword", "
        ......ww
        .....wsg
        ....wsg.
        .y.wsg..
        ..ysg...
        ..by....
        .b..y...
        y......."),
    ("log", "
        ........
        ........
        .kkkkkk.
        kbbbbktk
        kBbBktBk
        kBBBBktk
        .kkkkkk.
        ........"),
    ("stone", "
        ........
        ...kkk..
        ..kssgk.
        .ksgggGk
        kggggGGk
        kGgGGGGk
        .kkkkkk.
        ........"),
    ("straw", "
        y..y..y.
        .y.t.y..
        .tyyyt..
        ..yty...
        ..BBB...
        ..yty...
        .yt.yt..
        .y.y.y.."),
    ("herb", "
        ...ll...
        ..llL.l.
        l..L.llL
        ll.LLLL.
        .LLL....
        ...L.ll.
        ...LLL..
        ...L...."),
    ("raw_meat", "
        ........
        ..kkkk..
        .kpprpk.
        kprrwrpk
        kprwrrpk
        .kprrpk.
        ..kkkk..
        ........"),
    ("steak", "
        ........
        ..kkkk..
        .kbBbbk.
        kbbbBbbk
        kbBbbBbk
        .kbBbbk.
        ..kkkk..
        ........"),
    ("health_potion", "
        ...bb...
        ...ss...
        ..s..s..
        .srrrrs.
        srwrrrrs
        srrrrrRs
        .srRRRs.
        ..ssss.."),
    ("straw_hat", "
        ........
        ........
        ..yyyy..
        ..yyyt..
        ..rrrr..
        yyyyyyyt
        .tttttt.
        ........"),
    ("repair_kit", "
        ..kkkk..
        ..k..k..
        rrrrrrrr
        rrrwwrrr
        rrwwwwrr
        rrrwwrrr
        RRRRRRRR
        ........"),
    ("folded_hauler", "
        ........
        .kkkkkk.
        kssssssk
        kscsscsk
        kssssssk
        kooooook
        kGkGGkGk
        .kkkkkk."),
    ("player", "
        ...kkkk...
        ..kBBBBk..
        .kBBBBBBk.
        .kBffffBk.
        .kffkfkfk.
        ..kffffk..
        .kuuuuuuk.
        kfuuuuuufk
        .kBByyBBk.
        ..kUUUUk..
        ..kUkkUk..
        ..kk..kk.."),
    ("robot", "
        .....oo.....
        .....kk.....
        ..kkkkkkkk..
        .kwssssssgk.
        .kskkkkkkgk.
        .kskckkckgk.
        kkskkkkkkgkk
        kgksssssgkgk
        kkkooooookkk
        .kGGGGGGGGk.
        kGkGkGGkGkGk
        .kkkkkkkkkk."),
    ("wreck", "
        ............
        ............
        .......kko..
        ..kkkkkkkk..
        .kgggggkgGk.
        .kgkkkkkkGk.
        .kgkRkkRkGk.
        .kgkkkkkkGk.
        kkkBBkBBBkkk
        gkGGGGGGGGkg
        kGkGkGGkGkGk
        .kkkkkkkkkk."),
    ("pad", "
        ..GGGGGG..
        .GggggggG.
        GggccccggG
        GggccccggG
        .GggggggG.
        ..GGGGGG.."),
    ("chest", "
        .kkkkkkkkk.
        kbbbbbbbbbk
        kbtbbbbbtbk
        kkkkkykkkkk
        kBbbkykbbBk
        kBbbbbbbbBk
        kBBBBBBBBBk
        kkkkkkkkkkk"),
    ("crate", "
        kkkkkkkkkkkk
        ksbbbbbbbbsk
        kbttttttttbk
        kkkkkcckkkkk
        kbBbbccbbBbk
        kbBbbbbbbBbk
        kbBBBBBBBBbk
        ksbbbbbbbbsk
        kkkkkkkkkkkk"),
    ("forge", "
        ....kkkk....
        ....kgGk....
        ....kGgk....
        ..kkkggkkk..
        .kgggGggggk.
        kggGggggGggk
        kGgkkkkkkgGk
        kgkkkokkkkgk
        kgkroyoorkGk
        kGkoyywyokgk
        kggGggGggGgk
        kkkkkkkkkkkk"),
    ("alchemy_table", "
        ............
        ..s......b..
        ..s...s..s..
        .sls..s.svs.
        slwls.csvvvs
        .sss.cccsss.
        kkkkkkkkkkkk
        kbttbbbbttbk
        kkkkkkkkkkkk
        .kBk....kBk.
        .kBkBBBBkBk.
        .kkk....kkk."),
    ("cooking_fire", "
        ............
        .BBBBBBBBBB.
        .b...kk...b.
        .b.kkkkkk.b.
        .b.kGGGGk.b.
        .b.kGGGGk.b.
        .b.rkkkkr.b.
        .b.royyor.b.
        .brooywoorb.
        .gBBoyyoBBg.
        gGgbBBBBbgGg
        .gGgGggGgGg."),
    ("vein", "
        ...kkkk...
        ..ksgggk..
        .ksgoogGk.
        .kggogGGkk
        ksoggGGogk
        kgoogGooGk
        kGgGGGGGGk
        kkkkkkkkkk"),
    ("bush", "
        ...kkkk...
        .kkllllkk.
        kllwlllllk
        klllLlwlLk
        kLlllllLLk
        kLwLlLLLLk
        .kLLLLLLk.
        ..kkBBkk.."),
    ("snare", "
        BBBBBBBBBB
        b..k..k..b
        b.pp..pp.b
        bprrpprrpb
        bprwpprwpb
        b.pp..pp.b
        b........b
        B........B"),
    ("tree", "
        .....kk.....
        ....kLLk....
        ...kLlLDk...
        ...kLLDDk...
        ..kLlLLDDk..
        ..kkLLDDkk..
        .kLlLLLLDDk.
        .kLLLLDDDDk.
        kLlLLLLLDDDk
        kLLLLDDDDDDk
        .kkkkBBkkkk.
        ....kBBk...."),
];
