// A C++ program outside the project, for any number of ranks.
#include <vecblas/mpi.hpp>

int main(int argc, char **argv)
try {
    int ranks = 0;
    MPI_Init(&argc, &argv);
    MPI_Comm_size(MPI_COMM_WORLD, &ranks);
    vecblas::handle handle(VECBLAS_BACKEND_HOST);
    std::complex<double> x(3, 4), dot;
    double one = 1, count = 0, typed_count = 0;
    vecblas::mpi_dotc(handle, 1, &x, 1, &x, 1, &dot, MPI_COMM_WORLD);
    const vecblas::formula add_up("double x[], s; s = sum(x);");
    vecblas::mpi_formula_run(handle, add_up, 1, {{&one, 1}, {&count, 0}}, MPI_COMM_WORLD);
    vecblas::mpi_formula_apply(handle, add_up, 1, {vecblas::as_vector(&one, 1), vecblas::as_host_scalar(&typed_count)},
                               MPI_COMM_WORLD);
    return MPI_Finalize() || dot != 25.0 * ranks || count != ranks || typed_count != ranks;
} catch (const vecblas::error &error) {
    return error.status();
}
