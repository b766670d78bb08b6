/* Written by scripts/coefficients.py. A polynomial's terms start with the highest. */
#ifndef VB_FUNCTIONS_COEFFICIENTS_H
#define VB_FUNCTIONS_COEFFICIENTS_H
/* clang-format off */

#if VB_DOUBLE
#define INVERSE_LN2 0x1.71547652b82fep+0
#define INVERSE_HALF_PI 0x1.45f306dc9c883p-1
#define ROOT_HALF 0x1.6a09e667f3bcdp-1
#define LN2_HIGH 0x1.62e42fefa39efp-1
#define LN2_LOW 0x1.abc9e3b39803fp-56
#define SHORT_LN2_HIGH 0x1.62e42fefa3800p-1
#define SHORT_LN2_LOW 0x1.ef35793c76730p-45
#define HALF_PI_HIGH 0x1.921fb54442d18p+0
#define HALF_PI_LOW 0x1.1a62633145c07p-54
#define HALF_PI_LOWEST (-0x1.f1976b7ed8fbcp-110)
#define SHORT_QUARTER_PI_HIGH 0x1.921fb54442d18p-1
#define SHORT_QUARTER_PI_LOW 0x1.1a62633145c07p-55
#define TWELFTH_HIGH 0x1.5555555555555p-4
#define TWELFTH_LOW 0x1.5555555555555p-58
/* A relative error of 2^-61.5. */
#define EXP_TERMS 0x1.1f1041ec64f7bp-29, 0x1.af5f2baf230adp-26, 0x1.27e5197d81067p-22, 0x1.71ddf80fc3466p-19, \
    0x1.a01a018b459a1p-16, 0x1.a01a01b00361cp-13, 0x1.6c16c16c1b324p-10, 0x1.111111110f655p-7, 0x1.555555555554cp-5, \
    0x1.5555555555559p-3, 0x1.0000000000000p-1
/* A relative error of 2^-59.4. */
#define LOG_TERMS 0x1.2f0d692ee9cd8p-18, 0x1.39a0df19325afp-16, 0x1.746648427014dp-14, 0x1.c71c51d5f4d30p-12, \
    0x1.249249423b27ep-9, 0x1.999999997f741p-7, 0x1.5555555555594p-4
/* A relative error of 2^-66.2. */
#define POW_TERMS 0x1.0e5a13e2332d9p-20, 0x1.0f7d33d39e6f9p-18, 0x1.3b1f0c61dd72bp-16, 0x1.745ce91dc8ecap-14, \
    0x1.c71c722fec9fcp-12, 0x1.2492492455c37p-9, 0x1.9999999999b45p-7
/* A relative error of 2^-57.6. */
#define SIN_TERMS 0x1.5d6ce62d9b2f9p-33, -0x1.ae5de315a4246p-26, 0x1.71de34d0b17fcp-19, -0x1.a01a019b519e8p-13, \
    0x1.111111110f27fp-7, -0x1.5555555555545p-3
/* A relative error of 2^-63.3. */
#define COS_TERMS -0x1.8f783bbc2edb2p-37, 0x1.1ee980b81864fp-29, -0x1.27e4f76860c9fp-22, 0x1.a01a019bcb601p-16, \
    -0x1.6c16c16c147ebp-10, 0x1.5555555555547p-5, -0x1.0000000000000p-1
/* A relative error of 2^-57.8. */
#define ATAN_TERMS 0x1.4a632653adb79p-7, -0x1.c0a61dfd8a72ep-6, 0x1.56adf5bc83a91p-5, -0x1.a37d29c620e8bp-5, \
    0x1.dfe2e9a30978cp-5, -0x1.10f2999696f6dp-4, 0x1.3b112f911adafp-4, -0x1.745cf3ccf2c75p-4, 0x1.c71c70859f5dcp-4, \
    -0x1.249249213821ep-3, 0x1.9999999990934p-3, -0x1.5555555555511p-2
#else
#define INVERSE_LN2 0x1.715476p+0F
#define INVERSE_HALF_PI 0x1.45f306p-1F
#define ROOT_HALF 0x1.6a09e6p-1F
#define LN2_HIGH 0x1.62e430p-1F
#define LN2_LOW (-0x1.05c610p-29F)
#define SHORT_LN2_HIGH 0x1.62e400p-1F
#define SHORT_LN2_LOW 0x1.7f7d1cp-20F
#define HALF_PI_HIGH 0x1.921fb6p+0F
#define HALF_PI_LOW (-0x1.777a5cp-25F)
#define HALF_PI_LOWEST (-0x1.ee59dap-50F)
#define SHORT_QUARTER_PI_HIGH 0x1.921fb8p-1F
#define SHORT_QUARTER_PI_LOW (-0x1.5dde98p-24F)
#define TWELFTH_HIGH 0x1.555556p-4F
#define TWELFTH_LOW (-0x1.555556p-29F)
/* A relative error of 2^-31.0. */
#define EXP_TERMS 0x1.9e0796p-13F, 0x1.6d4372p-10F, 0x1.111308p-7F, 0x1.5554f0p-5F, 0x1.555554p-3F, 0x1.000000p-1F
/* A relative error of 2^-30.2. */
#define LOG_TERMS 0x1.31e04ap-9F, 0x1.995ed8p-7F, 0x1.55557ap-4F
/* A relative error of 2^-36.7. */
#define POW_TERMS 0x1.dfbd16p-12F, 0x1.2451d4p-9F, 0x1.999a02p-7F
/* A relative error of 2^-27.6. */
#define SIN_TERMS -0x1.98eb98p-13F, 0x1.110622p-7F, -0x1.555542p-3F
/* A relative error of 2^-32.6. */
#define COS_TERMS 0x1.999a6cp-16F, -0x1.6c0b08p-10F, 0x1.555548p-5F, -0x1.000000p-1F
/* A relative error of 2^-27.3. */
#define ATAN_TERMS -0x1.a2c702p-5F, 0x1.9f9fa6p-4F, -0x1.223ef2p-3F, 0x1.997a02p-3F, -0x1.55550ep-2F
#endif

/* For huge angles, in either type: pi / 2, and the bits of 2 / pi from 2^63 down. */
#define WIDE_HALF_PI_HIGH 0x1.921fb54442d18p+0
#define WIDE_HALF_PI_LOW 0x1.1a62633145c07p-54
#define TWO_OVER_PI_WORDS 0x0, 0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, \
    0xb7246e3a424dd2e0, 0x6492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, \
    0x3991d639835339f4, 0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, \
    0x4f463f669e5fea2d, 0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b6bab

/* clang-format on */
#endif
