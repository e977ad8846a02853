"""Short games that the tests of running text have in common."""

ITALIAN = "1.e4 e5 2.Pf3 Pc6 3.Lc4 Lc5"
FRENCH_DRAW = "1.e4 e6 2.d4 d5 3.exd5 exd5 4.Pf3 Pf6 5.Ld3 Ld6 6.0-0 0-0"
SPANISH = "1.e4 e5 2.Pf3 Pc6 3.Lb5 a6 4.La4 Pf6 5.0-0 Le7"
SCHOLAR = "1. e4 e5 2. Lc4 Pc6 3. Dh5 Pf6 4. Dxf7#"
BACK_RANK = "r5k1/5ppp/8/8/8/8/4QPPP/4R1K1 w - - 0 1"
ELEPHANT_TRAP = "1.d4 d5 2.c4 e6 3.Pc3 Pf6 4.Lg5 Pbd7 5.cxd5 exd5"
AFTER_TRAP = "6.Pxd5 Pxd5 7.Lxd8 Lb4+ 8.Dd2 Lxd2+ 9.Kxd2 Kxd8"
