/* vecblas: strided-vector routines for NVIDIA GPUs and the host. Include this header alone. */
#ifndef VECBLAS_VECBLAS_H
#define VECBLAS_VECBLAS_H

#include "batched.h"
#include "core.h"
#include "csr.h"
#include "divide.h"
#include "formula.h"
#include "half.h"
#include "level1.h"
#include "matrix.h"
#include "solver.h"

#endif
