# Found by the generated sequences of random-calls.yaml.
version: 1
suite: svm
edition: 2

cases:
  - name: map-without-event
    kind: steps
    about: A block that was mapped with no event is unmapped with one, and keeps its data.
    needs: {version: 2.0}
    steps:
      - require: device[CL_DEVICE_SVM_CAPABILITIES]
      - clSVMAlloc: {name: block, flags: CL_MEM_READ_WRITE, size: 1024}
      - host: {name: data, count: 1024, fill: i}
      - clEnqueueSVMMemcpy: {dst_ptr: block, src_ptr: data, size: 1024}
      - clFinish: {}
      - clEnqueueSVMMap: {flags: CL_MAP_READ, svm_ptr: block, size: 1024, event: null}
      - check: {buffer: block, equals: i}
      - clEnqueueSVMUnmap: {svm_ptr: block}
