cmake_minimum_required(VERSION 3.16)
project(consumer C)
find_package(vecblas 1.0 REQUIRED)
add_executable(consumer ../consumer.c)
target_link_libraries(consumer vecblas::vecblas)

add_executable(cublas_consumer ../cublas_consumer.c)
target_include_directories(cublas_consumer SYSTEM PRIVATE ${CUDA_INCLUDE})
target_link_libraries(cublas_consumer vecblas::cublas)

find_package(MPI REQUIRED)
add_executable(mpi_consumer ../mpi_consumer.c)
target_link_libraries(mpi_consumer vecblas::mpi)

add_executable(sundials_consumer ../sundials_consumer.c)
target_link_libraries(sundials_consumer vecblas::sundials)
