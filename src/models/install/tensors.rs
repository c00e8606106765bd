use std::ops::Range;

use half::f16;
use safetensors::Dtype;
use safetensors::tensor::Metadata;

use super::parts::Parts;
use crate::host::{Failure, Result};

const LONGEST_HEADER: u64 = 1 << 20;

/// A safetensors file, read one tensor at a time. If it surprises us, its checksum will say why.
pub struct Tensors<'a> {
    parts: Parts<'a>,
    header: Metadata,
    data_start: usize,
    pub bytes_read: usize,
}

impl<'a> Tensors<'a> {
    pub async fn open(mut parts: Parts<'a>) -> Result<Self> {
        let length: u64 = bytemuck::pod_read_unaligned(&parts.read(0..8).await?);
        let data_start = 8 + length.min(LONGEST_HEADER) as usize;
        let header = parts.read(8..data_start).await?;
        let header = serde_json::from_slice(&header).map_err(Failure::internal)?;
        Ok(Self { parts, header, data_start, bytes_read: 0 })
    }

    pub async fn whole(&mut self, name: &str) -> Result<Vec<f32>> {
        self.values(name, 0..usize::MAX).await
    }

    /// A run of a tensor's values, which ends early if the tensor does.
    pub async fn values(&mut self, name: &str, range: Range<usize>) -> Result<Vec<f32>> {
        // A classifier's file names its encoder's tensors after the architecture.
        let find = |prefix: &&str| self.header.info(&format!("{prefix}{name}"));
        let info = ["", "bert.", "deberta.", "roberta."].iter().find_map(find);
        let info = info.ok_or_else(|| Failure::internal(format!("a model lacks {name}")))?;
        let (start, size) = (self.data_start + info.data_offsets.0, info.dtype.bitsize() / 8);
        let end = range.end.min(info.shape.iter().product());
        let bytes = self.parts.read(start + range.start * size..start + end * size).await?;
        self.bytes_read += bytes.len();
        match info.dtype {
            Dtype::F32 => Ok(bytemuck::pod_collect_to_vec(&bytes)),
            Dtype::F16 => {
                let halves = bytes.as_chunks().0.iter();
                Ok(halves.map(|&half| f16::from_le_bytes(half).to_f32()).collect())
            }
            _ => Err(Failure::internal(format!("{name} is neither f32 nor f16"))),
        }
    }
}
