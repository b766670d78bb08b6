# A project that has never heard of vecblas.
cmake_minimum_required(VERSION 3.17)
project(consumer C CXX)
find_package(CUDAToolkit REQUIRED)
add_executable(consumer ../cublas_consumer.c)
target_link_libraries(consumer CUDA::cublas)
