/* Written by scripts/coefficients.py. A polynomial's terms start with the highest. */
#ifndef VB_FUNCTIONS_COEFFICIENTS_H
#define VB_FUNCTIONS_COEFFICIENTS_H
/* clang-format off */

#if VB_DOUBLE
#define INVERSE_LN2_HIGH 0x1.71547652b82fep+0
#define INVERSE_LN2_LOW 0x1.777d0ffda0d24p-56
#define INVERSE_LN10_HIGH 0x1.bcb7b1526e50ep-2
#define INVERSE_LN10_LOW 0x1.95355baaafad3p-57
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
/* A relative error of 2^-55.2. */
#define TAN_TERMS 0x1.7c03b1e65cc95p-16, -0x1.b796fb79052a8p-15, 0x1.b26a97fe09a16p-14, -0x1.5fe3fa79f05f3p-15, \
    0x1.35c5e38e3dc05p-13, 0x1.c6d26cb611e66p-13, 0x1.38fa56014966ep-11, 0x1.7d3c818ae6d9bp-10, 0x1.d6dbc81b37fe8p-9, \
    0x1.226dffbfbfef0p-7, 0x1.664f4a54852a5p-6, 0x1.ba1ba1b0c1833p-5, 0x1.111111111d360p-3, 0x1.55555555554a4p-2
/* A relative error of 2^-55.8. */
#define ASIN_TERMS 0x1.04975b2137fa3p-5, -0x1.075a90079030dp-6, 0x1.3e5cdb40af60fp-6, 0x1.ae2946e15bc09p-8, \
    0x1.8e7ce740fc94ep-7, 0x1.c70876a6feda2p-7, 0x1.1c6b575742861p-6, 0x1.6e89fd4d337c6p-6, 0x1.f1c72bdb3836fp-6, \
    0x1.6db6db438bf1dp-5, 0x1.333333336d0c6p-4, 0x1.5555555555399p-3
/* A relative error of 2^-61.7. */
#define SINH_TERMS 0x1.af5f39d1caf75p-26, 0x1.71ddf80867c8cp-19, 0x1.a01a01b005cfcp-13, 0x1.111111110f651p-7, \
    0x1.5555555555559p-3
/* A relative error of 2^-58.0. */
#define COSH_TERMS 0x1.28b0da6756d11p-22, 0x1.a01995d9bc119p-16, 0x1.6c16c185fc531p-10, 0x1.555555554fe2bp-5, \
    0x1.000000000000cp-1
#define ERF_RANGE 0x1.8000000000000p+2
/* A relative error of 2^-54.8. */
#define ERF_TERMS -0x1.8e2edca136d95p-49, 0x1.1e33e66f024bap-43, -0x1.7c822963ee2eap-39, 0x1.35aeb06a769b0p-35, \
    -0x1.577f929aad23ap-32, 0x1.103ccfb9aeaf3p-29, -0x1.37265aad53fccp-27, 0x1.eaa5a6cfbcaa2p-26, \
    -0x1.a5de86f73ae6dp-25, -0x1.9cdbbf87c82e9p-25, 0x1.54552f5f0530cp-21, -0x1.1d324bf8558eap-19, \
    0x1.b16fad3c14a7ap-19, 0x1.9e38ccbdeaba5p-19, -0x1.ef407634587f5p-16, 0x1.0e139545804bcp-14, \
    0x1.b2cbe6e399f14p-16, -0x1.3566ab6d6496fp-11, 0x1.bca69d0ab4109p-10, -0x1.b6b6adabda4dep-13, \
    -0x1.3966858e9fccbp-6, 0x1.a4f4e2a1a4649p-4, 0x1.45f306dc9c909p-1, 0x1.06eba8214db67p-3
#define ERFC_RANGE 0x1.b400000000000p+4
#define ERFC_MIDDLE 0x1.0000000000000p+2
/* A relative error of 2^-54.1. */
#define ERFC_TERMS -0x1.248ed57c74f9dp-6, 0x1.81d8fe9feb573p-14, 0x1.b3cec6f47cd2cp-5, -0x1.84fbb66d2878ep-7, \
    -0x1.9fc4a14c23ef1p-4, 0x1.23d9bba8f5bfep-4, 0x1.36211f96ca93fp-3, -0x1.0a00f01fd5113p-2, -0x1.1eb7462c25acdp-4, \
    0x1.4dce4fa481172p-1, -0x1.77d694e62c464p-1, -0x1.a2bef1715a9eap-2, 0x1.63f260f2bb3c2p+1, -0x1.625ed08eea201p+2, \
    0x1.e1a9564116738p+2, -0x1.00428c8ffd976p+3, 0x1.c0398cb6f7efap+2, -0x1.47938f4c72c4cp+2, 0x1.8d4ecb405c502p+1, \
    -0x1.7d8f1c452474cp+0, 0x1.dd2c8b74febf8p-2
#else
#define INVERSE_LN2_HIGH 0x1.715476p+0F
#define INVERSE_LN2_LOW 0x1.4ae0c0p-26F
#define INVERSE_LN10_HIGH 0x1.bcb7b2p-2F
#define INVERSE_LN10_LOW (-0x1.5b235ep-27F)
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
/* A relative error of 2^-25.3. */
#define TAN_TERMS 0x1.3ef4a8p-7F, 0x1.4c7206p-9F, 0x1.962a24p-6F, 0x1.b4ba3ap-5F, 0x1.1133fcp-3F, 0x1.5554c0p-2F
/* A relative error of 2^-27.6. */
#define ASIN_TERMS 0x1.58f460p-5F, 0x1.8caecep-6F, 0x1.747212p-5F, 0x1.330246p-4F, 0x1.5555c8p-3F
/* A relative error of 2^-34.1. */
#define SINH_TERMS 0x1.a293c8p-13F, 0x1.110fe0p-7F, 0x1.555556p-3F
/* A relative error of 2^-33.2. */
#define COSH_TERMS 0x1.6d5152p-10F, 0x1.5554e4p-5F, 0x1.000000p-1F
#define ERF_RANGE 0x1.000000p+2F
/* A relative error of 2^-27.1. */
#define ERF_TERMS -0x1.2c49bcp-17F, 0x1.e43f70p-14F, -0x1.48bab8p-11F, 0x1.b324a6p-10F, -0x1.49030cp-13F, \
    -0x1.39cd8ap-6F, 0x1.a4f9c8p-4F, 0x1.45f2fep-1F, 0x1.06eba8p-3F
#define ERFC_RANGE 0x1.440000p+3F
#define ERFC_MIDDLE 0x1.000000p+1F
/* A relative error of 2^-25.4. */
#define ERFC_TERMS -0x1.a823acp-3F, -0x1.b26850p-3F, 0x1.19661cp-2F, 0x1.a92978p-2F, -0x1.dcc40cp-2F, \
    -0x1.44daacp-1F, 0x1.a13334p+0F, -0x1.7a9dc2p+0F, 0x1.1ba03ap-1F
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
