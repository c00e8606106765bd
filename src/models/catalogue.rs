//! Exactly which files make each model.

use super::{Judge, Role};

/// Names the embedder's weights. Vectors made under different ids cannot be compared.
pub const EMBEDDER_ID: &str = "all-MiniLM-L6-v2@c9745ed1";
pub const MULTILINGUAL_EMBEDDER_ID: &str = "paraphrase-multilingual-MiniLM-L12-v2@e8f8c211";
/// Names the ranker's weights, for the key of a cached result.
pub const RANKER_ID: &str = "ms-marco-MiniLM-L6-v2@c5ee24cb";

pub struct Entry {
    pub role: Role,
    pub repository: &'static str,
    pub revision: &'static str,
    pub licence: &'static str,
    pub config: File,
    pub tokenizer: File,
    pub weights: File,
}

#[derive(Clone, Copy)]
pub struct File {
    pub name: &'static str,
    pub bytes: usize,
    pub sha256: &'static str,
}

static EMBEDDER: Entry = Entry {
    role: Role::Embedder,
    repository: "sentence-transformers/all-MiniLM-L6-v2",
    revision: "c9745ed1d9f207416be6d2e6f8de32d1f16199bf",
    licence: "Apache-2.0",
    config: File {
        name: "config.json",
        bytes: 612,
        sha256: "953f9c0d463486b10a6871cc2fd59f223b2c70184f49815e7efbcab5d8908b41",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 466_247,
        sha256: "be50c3628f2bf5bb5e3a7f17b1f74611b2561a3a27eeab05e5aa30f411572037",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 90_868_376,
        sha256: "53aa51172d142c89d9012cce15ae4d6cc0ca6895895114379cacb4fab128d9db",
    },
};

static RANKER: Entry = Entry {
    role: Role::Ranker,
    repository: "cross-encoder/ms-marco-MiniLM-L6-v2",
    revision: "c5ee24cb16019beea0893ab7796b1df96625c6b8",
    licence: "Apache-2.0",
    config: File {
        name: "config.json",
        bytes: 794,
        sha256: "380e02c93f431831be65d99a4e7e5f67c133985bf2e77d9d4eba46847190bacc",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 711_396,
        sha256: "d241a60d5e8f04cc1b2b3e9ef7a4921b27bf526d9f6050ab90f9267a1f9e5c66",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 90_870_598,
        sha256: "821d1aa69520101d6e0737f78a042ae25b19e5cb9160701909d10434f4aeb0ae",
    },
};

static JUDGE: Entry = Entry {
    role: Role::Judge,
    repository: "MoritzLaurer/DeBERTa-v3-base-mnli-fever-anli",
    revision: "6f5cf0a2b59cabb106aca4c287eed12e357e90eb",
    licence: "MIT",
    config: File {
        name: "config.json",
        bytes: 1_090,
        sha256: "a6c616d6dabeacf90fd0e776c741d3f0f30a05533ccf0bd3b5b62e94cfaa8d57",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 8_656_646,
        sha256: "05402ffae6dd382a8491b1d29bfc139bec5d332662e86a026f433ce54c25c202",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 368_877_646,
        sha256: "06d6fd89edd4f97816831626daafbdb0b029cf63bae8edc0bccab1d64e2e7707",
    },
};

static LARGE_JUDGE: Entry = Entry {
    role: Role::LargeJudge,
    repository: "MoritzLaurer/DeBERTa-v3-large-mnli-fever-anli-ling-wanli",
    revision: "b3546ea6b0346eb6f8d5d68b13c7dc6d0376b3d7",
    licence: "MIT",
    config: File {
        name: "config.json",
        bytes: 1_056,
        sha256: "7f9d420b616691c5b575bab8839719aefbddc656d8e1316519414b097ce43e3d",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 8_648_889,
        sha256: "7aa118770f066a74530d161c7d0b994d0629cc0ff3a0df213f184192773f960a",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 870_182_606,
        sha256: "c03cd208bf920b4fbbb182a0535859a566e8acc3477d2b536bf87b769978524b",
    },
};

static TAGGER: Entry = Entry {
    role: Role::Tagger,
    repository: "dslim/bert-base-NER",
    revision: "d1a3e8f13f8c3566299d95fcfc9a8d2382a9affc",
    licence: "MIT",
    config: File {
        name: "config.json",
        bytes: 829,
        sha256: "a5dc77a0d60dadf5645103017f3c7b8ece4ef1b450bc1ea68e17da1d3ae7e515",
    },
    tokenizer: File {
        name: "vocab.txt",
        bytes: 213_450,
        sha256: "eeaa9875b23b04b4c54ef759d03db9d1ba1554838f8fb26c5d96fa551df93d02",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 433_292_294,
        sha256: "b04492186cfb45a64908487a17a9f8d6ddec3a403ef39db5bca688f0fa702a34",
    },
};

static MULTILINGUAL_EMBEDDER: Entry = Entry {
    role: Role::MultilingualEmbedder,
    repository: "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    revision: "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    licence: "Apache-2.0",
    config: File {
        name: "config.json",
        bytes: 645,
        sha256: "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 9_081_518,
        sha256: "2c3387be76557bd40970cec13153b3bbf80407865484b209e655e5e4729076b8",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 470_641_600,
        sha256: "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b",
    },
};

static MULTILINGUAL_RANKER: Entry = Entry {
    role: Role::MultilingualRanker,
    repository: "cross-encoder/mmarco-mMiniLMv2-L12-H384-v1",
    revision: "1427fd652930e4ba29e8149678df786c240d8825",
    licence: "Apache-2.0",
    config: File {
        name: "config.json",
        bytes: 891,
        sha256: "cc2cfe51aa3fd759d21d21acf5dfd6994aa67a3c9210636d22e143699d336c77",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 17_082_660,
        sha256: "62c24cdc13d4c9952d63718d6c9fa4c287974249e16b7ade6d5a85e7bbb75626",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 470_592_698,
        sha256: "5daeca2481a76b5976a2bdc32f0a78532b6716da4f8cd3ff59460ef8d2f359b4",
    },
};

static MULTILINGUAL_JUDGE: Entry = Entry {
    role: Role::MultilingualJudge,
    repository: "MoritzLaurer/mDeBERTa-v3-base-xnli-multilingual-nli-2mil7",
    revision: "b5113eb38ab63efdd7f280f8c144ea8b13f978ce",
    licence: "MIT",
    config: File {
        name: "config.json",
        bytes: 1_093,
        sha256: "bc7b85f164a17c1b007d87fb99d3676f4a4d2e6511d2288dd3f5334dc0f34e6b",
    },
    tokenizer: File {
        name: "tokenizer.json",
        bytes: 16_316_151,
        sha256: "e23095eb61ba944c7be3a5d3e8ec19e37ce7ced0daa03550bde03e83c21b3f8a",
    },
    weights: File {
        name: "model.safetensors",
        bytes: 557_652_046,
        sha256: "7c8e29f1115986d032e92b0fbaa0bdef1062a46f658b08705f237c05014a8541",
    },
};

impl Entry {
    pub fn of(role: Role) -> &'static Self {
        match role {
            Role::Embedder => &EMBEDDER,
            Role::Ranker => &RANKER,
            Role::Judge => &JUDGE,
            Role::LargeJudge => &LARGE_JUDGE,
            Role::Tagger => &TAGGER,
            Role::MultilingualEmbedder => &MULTILINGUAL_EMBEDDER,
            Role::MultilingualRanker => &MULTILINGUAL_RANKER,
            Role::MultilingualJudge => &MULTILINGUAL_JUDGE,
        }
    }

    pub fn files(&self) -> [File; 3] {
        [self.config, self.tokenizer, self.weights]
    }

    pub fn download_bytes(&self) -> usize {
        self.files().iter().map(|file| file.bytes).sum()
    }
}

impl Role {
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Embedder => "embedder",
            Self::Ranker => "ranker",
            Self::Judge => "judge",
            Self::LargeJudge => "large judge",
            Self::Tagger => "tagger",
            Self::MultilingualEmbedder => "multilingual embedder",
            Self::MultilingualRanker => "multilingual ranker",
            Self::MultilingualJudge => "multilingual judge",
        }
    }

    /// What its keys in storage begin with.
    pub(super) fn key(self) -> String {
        self.name().replace(' ', "_")
    }
}

impl Judge {
    /// Names its weights, in reports and in the key of a cached result.
    pub fn id(self) -> &'static str {
        match self {
            Self::Light => "DeBERTa-v3-base-mnli-fever-anli@6f5cf0a2",
            Self::Large => "DeBERTa-v3-large-mnli-fever-anli-ling-wanli@b3546ea6",
            Self::Multilingual => "mDeBERTa-v3-base-xnli-multilingual-nli-2mil7@b5113eb3",
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ids_follow_the_pinned_revisions() {
        let ids = [
            (Role::Embedder, EMBEDDER_ID),
            (Role::MultilingualEmbedder, MULTILINGUAL_EMBEDDER_ID),
            (Role::Ranker, RANKER_ID),
        ];
        let judges = [Judge::Light, Judge::Large, Judge::Multilingual];
        for (role, id) in ids.into_iter().chain(judges.map(|it| (it.role(), it.id()))) {
            let Entry { repository, revision, .. } = Entry::of(role);
            assert_eq!(id, format!("{}@{}", repository.split_once('/').unwrap().1, &revision[..8]));
        }
    }
}
