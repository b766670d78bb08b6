/* Finding a plan's kernel, lending it what it needs, and launching it. */
#include "gpu.h"

/* kernels/launch.cu, compiled once for each element type. */
extern const unsigned long long vb_image_s[], vb_image_d[], vb_image_c[], vb_image_z[];

#define OP_NAME(name, ...) #name,
#define PATH_NAME(name) #name,

static CUresult find_kernel(vb_gpu *gpu, vb_type type, vb_op op, vb_path path, CUfunction *kernel)
{
    static const char *const ops[] = {VB_OPS(OP_NAME)}, *const paths[] = {VB_PATHS(PATH_NAME)};
    *kernel = gpu->kernels[type][op][path];
    if (*kernel)
        return CUDA_SUCCESS;
    char name[64];
    snprintf(name, sizeof name, "vb_%s_%s", ops[op], paths[path]);
    CUresult result = vb_driver.cuModuleGetFunction(kernel, gpu->modules[type], name);
    if (result == CUDA_SUCCESS)
        gpu->kernels[type][op][path] = *kernel;
    return result;
}

/* A library belongs to no context, so one serves every handle for the life of the process. */
static CUresult find_module(vb_type type, CUmodule *module)
{
    static const void *const images[VB_TYPES] = {vb_image_s, vb_image_d, vb_image_c, vb_image_z};
    static CUlibrary libraries[VB_TYPES];
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    CUresult result = CUDA_SUCCESS;
    pthread_mutex_lock(&lock);
    if (!libraries[type])
        result = vb_driver.cuLibraryLoadData(&libraries[type], images[type], NULL, NULL, 0, NULL, NULL, 0);
    pthread_mutex_unlock(&lock);
    return result == CUDA_SUCCESS ? vb_driver.cuLibraryGetModule(module, libraries[type]) : result;
}

vecblas_status vb_gpu_load_kernels(vb_gpu *gpu, const char *routine)
{
    const char *doing = "loading the kernels (is this GPU in the gpu_archs build option?)";
    for (int type = 0; type < VB_TYPES; type++)
        VB_TRY(vb_driver_status(routine, doing, find_module((vb_type)type, &gpu->modules[type])));

    /* Ask the code and not the device: PTX for an older GPU also runs on this one, and has no wait in it. */
    CUfunction kernel;
    int version;
    VB_TRY(vb_driver_status(routine, doing, find_kernel(gpu, VB_S, VB_OP_swap, VB_PATH_packed, &kernel)));
    VB_TRY(vb_driver_status(routine, doing,
                            vb_driver.cuFuncGetAttribute(&version, CU_FUNC_ATTRIBUTE_PTX_VERSION, kernel)));
    gpu->starts_early = version >= 90;
    return VB_OK;
}

static CUresult launch_kernel(vb_gpu *gpu, CUstream stream, vb_plan *plan)
{
    CUfunction kernel;
    CUresult result = find_kernel(gpu, plan->type, plan->op, plan->path, &kernel);
    if (result != CUDA_SUCCESS)
        return result;

    /* Only a kernel's start is sure to empty the texture cache, so it must come after its predecessor's end. */
    const bool fetches = plan->path == VB_PATH_packed_texture || plan->path == VB_PATH_strided_texture;
    CUlaunchAttribute early = {.id = CU_LAUNCH_ATTRIBUTE_PROGRAMMATIC_STREAM_SERIALIZATION,
                               .value.programmaticStreamSerializationAllowed = 1};
    const CUlaunchConfig config = {
        plan->grid.x, plan->grid.y, 1, plan->threads, 1, 1, 0, stream, &early, gpu->starts_early && !fetches};
    return vb_driver.cuLaunchKernelEx(&config, kernel, (void *[]){plan}, NULL);
}

static CUresult launch_with_leases(const vb_job *job, vb_plan *plan)
{
    vb_gpu *gpu = job->handle->gpu;
    /* A graph that may raise a fault takes a lease too: it keeps the flags alive if the handle goes first. */
    const bool may_fault = (vb_ops[plan->op].divides && plan->scalar_at[0]) || plan->op == VB_OP_csr_scale ||
                           plan->op == VB_OP_csr_scatter;
    if (!plan->needs_scratch && !job->textures && !may_fault)
        return launch_kernel(gpu, job->stream, plan);

    vb_user user;
    CUresult result = vb_user_of(job->stream, &user);
    if (result != CUDA_SUCCESS)
        return result;
    vb_lease *leases[3] = {NULL};
    pthread_mutex_lock(&gpu->lock);
    if (job->textures)
        vb_textures_take(gpu, &user, plan, leases);
    if (plan->needs_scratch || (may_fault && user.graph))
        result = vb_scratch_take(&gpu->scratch, &user, &leases[2]);
    if (leases[2])
        plan->scratch = (vb_scratch *)(uintptr_t)leases[2]->resource;
    if (result == CUDA_SUCCESS)
        result = launch_kernel(gpu, job->stream, plan);
    for (int i = 0; i < 3; i++) {
        CUresult returned = leases[i] ? vb_lease_return(leases[i], i == 2) : CUDA_SUCCESS;
        result = result == CUDA_SUCCESS ? returned : result;
    }
    pthread_mutex_unlock(&gpu->lock);
    return result;
}

vecblas_status vb_gpu_launch(vb_job *job, vb_plan *plan)
{
    if (!plan->to_host)
        return vb_driver_status(job->routine, "launching a kernel", launch_with_leases(job, plan));

    const size_t words = (size_t)plan->result_words * (plan->op == VB_OP_csr_validate ? 1 : plan->rows);
    void *result = plan->result;
    vb_mailbox *box;
    VB_TRY(vb_driver_status(job->routine, "pinning memory for the result",
                            vb_mailbox_take(job->handle->gpu, words, &box)));
    plan->result = box->words;
    plan->mailed = words <= VB_WATCHED_WORDS;
    vecblas_status status = vb_driver_status(job->routine, "launching a kernel", launch_with_leases(job, plan));
    if (status == VB_OK)
        status = vb_mailbox_collect(job, box, words, result);
    vb_mailbox_return(job->handle->gpu, box);
    return status;
}

vecblas_status vb_gpu_synchronize(const vb_job *job)
{
    const CUstreamCaptureMode mode = vb_ignore_captures();
    CUresult result = vb_driver.cuStreamSynchronize(job->stream);
    vb_heed_captures(mode);
    return vb_driver_status(job->routine, "work on the stream failed", result);
}
