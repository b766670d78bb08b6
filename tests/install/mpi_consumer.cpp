// A C++ program outside the project, for any number of ranks.
#include <vecblas/mpi.hpp>

int main(int argc, char **argv)
try {
    int ranks = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    vecblas::handle handle(VECBLAS_BACKEND_HOST);
    std::complex<double> x(3, 4), dot;
    double one = 1, count = 0;
    vecblas::mpi_dotc(handle, 1, &x, 1, &x, 1, &dot, MPI_COMM_WORLD);
    vecblas::mpi_formula_run(handle, vecblas::formula("double x[], s; s = sum(x);"), 1, {{&one, 1}, {&count, 0}},
                             MPI_COMM_WORLD);
    return MPI_Finalize() || dot != 25.0 * ranks || count != ranks;
} catch (const vecblas::error &error) {
    return error.status();
}
