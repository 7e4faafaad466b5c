// Builds the native backend of TensorFlow.js against conda-forge's libtensorflow, with no other download.
// It needs micromamba, a C++ compiler, make, Python and Node's headers.
import { existsSync, rmSync, symlinkSync } from 'node:fs';
import { resolve } from 'node:path';
import { run } from './shell.mjs';

// Later builds need a newer C++ library than the one that Debian 12's Node loads.
const LIBRARY = 'libtensorflow=2.18.0=cpu_h4ff4ae0_52';
const prefix = resolve('.libtensorflow');
const addon = resolve('node_modules/@tensorflow/tfjs-node');

if (!existsSync(`${prefix}/lib/libtensorflow.so`)) {
  run('micromamba', ['create', '--yes', '--quiet', '--prefix', prefix, '--channel', 'conda-forge', LIBRARY]);
}
rmSync(`${addon}/deps`, { recursive: true, force: true });
symlinkSync(prefix, `${addon}/deps`);
const flags = '--module_name=tfjs_binding --module_path="$PWD/lib/napi-v8" --napi_build_version=8';
run('npm', ['exec', '--no', '--call', `node-gyp rebuild --loglevel=error ${flags}`], { cwd: addon });
// Training would quietly fall back to wasm if the addon built but did not load.
run(process.execPath, ['--eval', `require(${JSON.stringify(addon)})`], {
  env: { ...process.env, TF_CPP_MIN_LOG_LEVEL: '2' },
});
