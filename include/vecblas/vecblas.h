/* vecblas: strided-vector routines for NVIDIA GPUs and the host. Include this header alone. */
#ifndef VECBLAS_VECBLAS_H
#define VECBLAS_VECBLAS_H

#include "batched.h"
#include "core.h"
#include "csr.h"
#include "divide.h"
#include "each.h"
#include "formula.h"
#include "half.h"
#include "indexed.h"
#include "level1.h"
#include "many.h"
#include "matrix.h"
#include "solver.h"

#endif
